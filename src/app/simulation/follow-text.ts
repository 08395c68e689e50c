import { instantsOf } from '../../analysis/timeline/scale.ts';
import { isWorkshop } from '../../analysis/workshop/is-workshop.ts';
import { mayShowLivePods } from '../../scenario/input/foreign-text.ts';
import type { Trace } from '../../trace/trace.ts';
import { firstPaint } from '../frame/first-paint.ts';
import type { LivePods, LiveRequest } from '../incidents/answer.ts';
import { messageOf } from '../message-of.ts';
import { rangesOf } from '../store/emphasis.ts';
import { focusedPod, summaryOf, useStore } from '../store/store.ts';
import { FIRST_RUN } from './first-run.ts';
import { workerFor, Simulator } from './workers.ts';

const HEAVY_ENTRIES = 5000;
/** After a heavy run, the next waits for a pause in the typing instead of starting at each key. */
const PAUSE_MS = 300;
const FRAME_MS = 16;

const simulator = new Simulator();
const examiner = workerFor<LiveRequest, LivePods | null>('livePods');
let latest = new AbortController();

export function isHeavy(trace: Trace | null): boolean {
  return (trace?.entries.length ?? 0) > HEAVY_ENTRIES;
}

const afterFrame = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, FRAME_MS));

/** Works out what drawing a large trace needs, a task at a time, so that a key can come between the steps. */
async function prepareToDraw(trace: Trace): Promise<void> {
  const { keyMoments } = await import('../../analysis/why/moments.ts');
  const steps = [summaryOf, rangesOf, () => instantsOf([trace]), () => keyMoments(trace, focusedPod(trace, null))];
  for (const step of steps) {
    await afterFrame();
    step(trace);
  }
  await afterFrame();
}

/** Simulates the present text, abandoning the run before. */
export async function rerun(isEdit = false): Promise<void> {
  latest.abort();
  const { signal } = (latest = new AbortController());
  const { text, workload, story, livePick, ran, validated, crashed, pickWorkload } = useStore.getState();
  try {
    if (isWorkshop(text))
      return validated(text, await (await import('../workshop/examiner.ts')).validate(text, signal));
    if (isEdit && isHeavy(useStore.getState().trace)) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const live = mayShowLivePods(text) ? await examiner.ask({ text, pick: livePick }, signal) : null;
    if (live?.replay) {
      if (workload !== null) return pickWorkload(null);
      return ran(text, await simulator.run(live.replay.manifest, { story }, signal), live);
    }
    if (live && !live.asWritten) return validated(text, [], live);
    const built = text === FIRST_RUN.text && workload === null && !story ? await FIRST_RUN.loadTrace() : null;
    signal.throwIfAborted();
    const trace = await (built ?? simulator.run(text, { workload: workload ?? undefined, story }, signal));
    if (isHeavy(trace)) await prepareToDraw(trace);
    signal.throwIfAborted();
    if (workload !== null && !trace.workloadNames.includes(workload)) {
      // The picked workload may have been renamed. A text that is broken anyway keeps the pick.
      const whole = await simulator.run(text, {}, signal);
      if (whole.errors.length === 0 && !whole.workloadNames.includes(workload)) return pickWorkload(null);
    }
    ran(text, trace, live);
  } catch (error) {
    if (!signal.aborted) crashed(text, messageOf(error));
  }
}

export function followText(): void {
  // A link needs the engine at once. A first visit needs it by the first keystroke.
  if (location.hash) simulator.warmUp();
  void firstPaint.then(() => simulator.warmUp());
  useStore.subscribe((now, before) => {
    if ((['text', 'workload', 'story', 'livePick', 'opened'] as const).some((key) => now[key] !== before[key]))
      void rerun(now.opened === before.opened && now.text !== before.text);
  });
}
