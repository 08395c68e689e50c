import { isWorkshop } from '../../analysis/workshop/is-workshop.ts';
import { looksLikeRecording, readRecording } from '../../analysis/recordings/read-recording.ts';
import { decodeBytes } from '../../scenario/input/decode.ts';
import { LIMITS } from '../../scenario/limits.ts';
import { useStore } from '../store/store.ts';
import { openScenario } from './open-scenario.ts';

async function textOf(file: File): Promise<string> {
  const text = decodeBytes(new Uint8Array(await file.arrayBuffer()));
  if (text.includes('\0')) throw new Error(`${file.name} is not a text file.`);
  return text;
}

/** Every opened or dropped file comes through here. Several are joined, as `kubectl apply` does with a folder. */
export async function openFiles(files: File[]): Promise<void> {
  if (files.reduce((sum, { size }) => sum + size, 0) > LIMITS.textBytes) {
    const subject = files.length > 1 ? 'These files are' : `${files[0]?.name} is`;
    throw new Error(`${subject} larger than the limit of ${LIMITS.textBytes / 2 ** 20} MB.`);
  }
  const texts = await Promise.all(files.map(textOf));
  const [recording] = texts.filter(looksLikeRecording).map(readRecording);
  const others = texts.filter((text) => !looksLikeRecording(text));
  if (others.length > 0) await openText(others.reduce((all, next) => `${all.trimEnd()}\n---\n${next}`));
  if (recording) useStore.getState().showOverlay(recording);
}

async function openText(text: string): Promise<void> {
  if (isWorkshop(text) && (await import('../workshop/navigate.ts')).enterWorkshop(text, 'file')) return;
  openScenario({ text });
}
