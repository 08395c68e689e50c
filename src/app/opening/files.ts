import { reporting } from '../reporting.ts';

async function open(files: FileList | null): Promise<void> {
  const chosen = [...(files ?? [])];
  if (chosen.length > 0) await reporting(async () => (await import('./open-files.ts')).openFiles(chosen));
}

export function chooseFiles(): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.onchange = () => void open(input.files);
  input.click();
}

export function acceptDroppedFiles(): void {
  const claim = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle('dropping', event.type === 'dragover');
    if (event.type === 'drop') void open(event.dataTransfer.files);
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, claim, true);
}
