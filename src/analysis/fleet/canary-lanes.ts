import { latestAt } from '../../trace/queries.ts';
import type { TraceSidecarSet } from '../../trace/sidecar-set.ts';
import { type Lane, type Mark, once } from '../timeline/lane.ts';
import type { Shape } from '../timeline/shapes.ts';
import type { Viewport } from '../timeline/viewport.ts';
import { drawEndLabels } from './end-labels.ts';
import { drawKey, type Style } from './key.ts';
import { bandPath, fromZero, highestOf, linePath, plotOf, type Step } from './steps.ts';

const HEIGHT = 76;
const TOP = 22;

const STYLES = {
  'on the new revision': { fill: 'activity-starting' },
  aim: { stroke: 'text', strokeWidth: 1.5, strokeDasharray: '5 4' },
  drift: { fill: 'activity-failed' },
} as const satisfies Record<string, Style>;

/** A SidecarSet's revisions and moves, then the count of its canaries against the aim. */
export function canaryLanes(set: TraceSidecarSet): Lane[] {
  const { name, source, revisions, changes, states, drifts } = set;
  const hasAim = states.some(({ canaries }) => canaries);
  const header: Lane = {
    id: `sidecarset:${name}`,
    kind: 'marks',
    name,
    tag: 'SidecarSet',
    depth: 0,
    source,
    height: hasAim ? 42 : 24,
    content: once(() => {
      const seen = new Set<number>();
      const moves = changes.filter(({ pod }) => seen.has(pod) || !seen.add(pod));
      const marks = [
        ...revisions.map(({ at, label, entry }): Mark => ({
          at,
          entry,
          glyph: 'action',
          colour: 'text-muted',
          label: `revision ${label}`,
          short: label,
        })),
        ...moves.map(({ at, revision, entry }): Mark => ({
          at,
          entry,
          glyph: 'dot',
          colour: 'activity-starting-ink',
          label: `pod to ${revisions[revision]?.label}`,
        })),
      ];
      return { marks: marks.sort((a, b) => a.at - b.at) };
    }),
    draw: ({ width }) => (hasAim ? drawKey(STYLES, 32, width) : []),
  };
  const chart: Lane = {
    id: `sidecarset:${name}:canaries`,
    kind: 'marks',
    name: states.some(({ canaries }) => canaries && canaries.strategy !== 'all') ? 'canaries' : 'updated pods',
    ...(states.some(({ status }) => status.canary) && { tag: 'not shipped' }),
    depth: 1,
    height: HEIGHT,
    content: once(() => ({
      marks: drifts.map(({ from, count, aim, entry }) => ({
        at: from,
        entry,
        glyph: 'alert',
        colour: 'bad',
        label: `drift: ${count}, not ${aim}`,
        short: 'drift',
      })),
    })),
    draw: (viewport) => drawCanaries(set, viewport),
  };
  return hasAim ? [header, chart] : [header];
}

function drawCanaries({ states, drifts }: TraceSidecarSet, viewport: Viewport): Shape[] {
  const stepsOf = (key: 'count' | 'aim'): Step[] =>
    states.map(({ at, canaries }) => ({ at, range: canaries && [canaries[key], canaries[key]] }));
  const [counts, aims] = [stepsOf('count'), stepsOf('aim')];
  const gaps = drifts.flatMap(({ from, to, count, aim }): Step[] => [
    { at: from, range: [Math.min(count, aim), Math.max(count, aim)] },
    { at: to ?? Infinity, range: null },
  ]);
  const plot = plotOf(viewport, TOP, HEIGHT - 4, Math.max(2, highestOf(counts), highestOf(aims)));
  const last = latestAt(states, viewport.to);
  const labels = last?.canaries
    ? ([
        {
          text: `${last.canaries.count} of ${last.status.matchedPods} pods`,
          y: plot.y(last.canaries.count),
          colour: 'activity-starting-ink',
        },
        { text: `aim ${last.canaries.aim}`, y: plot.y(last.canaries.aim), colour: 'text' },
      ] as const)
    : [];
  return [
    { tag: 'path', d: bandPath(fromZero(counts), plot), ...STYLES['on the new revision'] },
    { tag: 'path', d: bandPath(gaps, plot), ...STYLES.drift },
    { tag: 'path', d: linePath(counts, plot), stroke: 'activity-starting-ink', strokeWidth: 1 },
    { tag: 'path', d: linePath(aims, plot), ...STYLES.aim },
    ...drawEndLabels(labels, viewport.width, TOP),
  ];
}
