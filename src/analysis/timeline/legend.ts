import type { Activity } from '../../trace/pod.ts';
import type { Trace } from '../../trace/trace.ts';
import { ACTIVITIES } from './activities.ts';
import { zigzag } from './draw-axis.ts';
import { caption, glyphs, type Shape } from './shapes.ts';
import { textWidth } from './text.ts';

export interface LegendItem {
  name: string;
  meaning: string;
  /** Fills `SWATCH`. */
  shapes: Shape[];
}

export const SWATCH = { width: 20, height: 15 } as const;

/** The activities that occur in `traces`, then the marks. */
export function legendOf(traces: readonly Trace[]): LegendItem[] {
  const containers = traces.flatMap(({ pods }) => pods.flatMap((pod) => pod.containers));
  const seen = new Set(containers.flatMap(({ activities }) => activities.map(({ activity }) => activity)));
  const [x, y] = [SWATCH.width / 2, SWATCH.height / 2];
  const activities = (Object.keys(ACTIVITIES) as Activity[]).filter((activity) => seen.has(activity));
  return [
    ...activities.map((activity): LegendItem => {
      const { name, meaning, glyph } = ACTIVITIES[activity];
      const swatch: Shape = { tag: 'rect', x: 0, y: 0, ...SWATCH, rx: 3, fill: `activity-${activity}` };
      const symbol = caption(glyph, x - textWidth(glyph) / 2 + 0.5, y, `activity-${activity}-ink`);
      return { name, meaning, shapes: [swatch, symbol] };
    }),
    { name: 'Action', meaning: 'something done to the cluster', shapes: [glyphs('action', 'accent', [x], y)] },
    { name: 'Signal', meaning: 'from the kubelet', shapes: [glyphs('signal', 'activity-stopping-ink', [x], y)] },
    { name: 'Probe passed', meaning: '', shapes: [glyphs('dot', 'good', [x], y)] },
    { name: 'Failure', meaning: 'of a probe, a hook or a process', shapes: [glyphs('fail', 'bad', [x], y)] },
    {
      name: 'Folded time',
      meaning: 'nothing changes, so it is drawn shorter',
      shapes: [{ tag: 'path', d: zigzag(1, SWATCH.width - 1, y), stroke: 'border-strong' }],
    },
  ];
}
