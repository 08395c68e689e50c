import type { Finding } from '../../analysis/findings/finding.ts';
import { FINDING_TITLES } from '../../analysis/findings/ids.ts';
import type { Fix } from '../../analysis/fixes/fixes.ts';
import type { Moment } from '../../analysis/timeline/lanes.ts';
import { messageOf } from '../message-of.ts';
import { analystFor } from '../simulation/analyst.ts';
import { useStore } from '../store/store.ts';
import { NO_FINDINGS, useFindings } from './store.ts';

export interface Request {
  text: string;
  workload: string | undefined;
  /** Asks for the fixes of the finding at this index, in place of the findings. */
  fixesOf?: number;
}

/** Lets the timeline redraw, and a typist go on, before more runs compete for the processor. */
const PAUSE_MS = 200;

const queue = analystFor<Request, Finding[] | Fix[]>('findings');
let latest = new AbortController();

function momentsOf(findings: Finding[]): Moment[] {
  return findings.flatMap(({ id, severity, at, entry }) =>
    at === null || severity === 'note'
      ? []
      : { at, entry, label: FINDING_TITLES[id], tone: severity === 'error' ? 'bad' : 'warn' },
  );
}

async function examine(request: Request, signal: AbortSignal): Promise<void> {
  const { text } = request;
  try {
    const findings = (await queue.ask(request, signal)) as Finding[];
    useFindings.setState({ ...NO_FINDINGS, text, findings, moments: momentsOf(findings) });
    const { mode, readOnly } = useStore.getState();
    if (mode === 'workshop' || readOnly) return;
    for (const fixesOf of findings.keys()) {
      const proven = (await queue.ask({ ...request, fixesOf }, signal)) as Fix[];
      useFindings.setState(({ fixes }) => ({ fixes: { ...fixes, [fixesOf]: proven } }));
    }
  } catch (error) {
    if (!signal.aborted) useFindings.setState({ failure: messageOf(error) });
  }
}

function refresh(): void {
  latest.abort();
  const { signal } = (latest = new AbortController());
  const { tracedText: text, workload } = useStore.getState();
  if (text === null) return useFindings.setState(NO_FINDINGS);
  // The old marks keep their lane from flickering, but their entries are those of another run.
  useFindings.setState(({ moments }) => ({
    moments: moments.map((moment) => ({ ...moment, entry: null })),
    fixes: {},
  }));
  setTimeout(() => void examine({ text, workload: workload ?? undefined }, signal), PAUSE_MS);
}

/** Keeps the findings, and then their fixes, in step with the trace. */
export function followTrace(): void {
  refresh();
  useStore.subscribe((now, before) => {
    if (now.trace !== before.trace || now.mode !== before.mode) refresh();
  });
}
