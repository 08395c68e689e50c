import { fleetLanes } from '../../analysis/fleet/lanes.ts';
import { markdownReport } from '../../analysis/report/markdown.ts';
import { renderTimelineSvg } from '../../analysis/timeline/svg.ts';
import { plainManifests } from '../../scenario/edits/plain-manifests.ts';
import type { Trace } from '../../trace/trace.ts';
import { background } from '../simulation/simulator.ts';
import { useStore } from '../store/store.ts';
import { copy } from './clipboard.tsx';
import { download } from './download.ts';
import { rasterize } from './rasterize.ts';
import { addressOf, withoutSecrets } from './share.ts';

const PICTURE_WIDTH = 1200;
/** A longer link would crowd a report out of a tracker's comment. */
const LONGEST_REPORTED_TEXT = 30_000;

const yamlFile = (text: string): Blob => new Blob([text], { type: 'application/yaml' });

function picture(trace: Trace): Blob {
  const svg = renderTimelineSvg(trace, {
    ...fleetLanes(trace),
    width: PICTURE_WIDTH,
    theme: useStore.getState().theme,
  });
  return new Blob([svg], { type: 'image/svg+xml' });
}

export function saveSvg(trace: Trace): void {
  download('.svg', picture(trace));
}

export async function savePng(trace: Trace): Promise<void> {
  download('.png', await rasterize(picture(trace)));
}

export function saveScenario(): void {
  download('.yaml', yamlFile(useStore.getState().text));
}

export function saveManifests({ proposals }: Trace): void {
  const { text, notify } = useStore.getState();
  const caveat =
    proposals.length > 0 &&
    `These manifests use ${proposals.join(' and ')}: never part of Kubernetes. No real cluster will run them as shown.`;
  download('.manifests.yaml', yamlFile((caveat ? `# ${caveat}\n` : '') + plainManifests(text)));
  if (caveat) notify({ tone: 'error', text: caveat });
}

export function copyReport(): Promise<void> {
  return withoutSecrets(async (link) => {
    const { trace, tracedText } = useStore.getState();
    // The run of the text with its secrets may quote them.
    const run = (tracedText === link.text && trace) || (await background.run(link.text, { workload: link.workload }));
    const address = link.text.length > LONGEST_REPORTED_TEXT ? undefined : addressOf(link);
    await copy('Markdown summary', markdownReport(run, link.text, address));
  });
}

export function copyEmbed(): Promise<void> {
  return withoutSecrets((link) => {
    const frame = document.createElement('iframe');
    Object.assign(frame, {
      src: addressOf(link, '?embed'),
      title: 'Podscope',
      width: '100%',
      height: '560',
      loading: 'lazy',
    });
    return copy('Embed code', frame.outerHTML);
  });
}
