import {
  formatAmount,
  RESOURCE_NAMES,
  SCALED_RESOURCES,
  type ScaledResource,
} from '../../scenario/fleet/autoscaler-spec.ts';
import type { AutoscalerDecision, ScaledContainer, TraceAutoscaler } from '../../trace/autoscaler.ts';
import type { TracePod } from '../../trace/pod.ts';
import type { Trace } from '../../trace/trace.ts';
import { type Lane, type Mark, once } from '../timeline/lane.ts';
import { uprights } from '../timeline/shapes.ts';
import { drawKey } from './key.ts';
import { CHART_HEIGHT, drawResourceChart, SERIES_STYLES } from './resource-chart.ts';
import { seriesOf } from './series.ts';

const DECISIONS = {
  evicted: { glyph: 'signal', colour: 'activity-stopping-ink', label: 'evicted' },
  resized: { glyph: 'action', colour: 'good', label: 'resized in place', short: 'resized' },
  patched: { glyph: 'dot', colour: 'text-muted', label: 'new pod patched', short: 'patched' },
  held: { glyph: 'alert', colour: 'warn', label: 'update held back', short: 'held' },
} as const satisfies Record<AutoscalerDecision['kind'], Partial<Mark>>;

/** An autoscaler's decisions, then a chart of CPU and one of memory for each container. */
export function autoscalerLanes(trace: Trace, autoscaler: TraceAutoscaler): Lane[] {
  const { name, workload, source, updateMode, decisions, containers } = autoscaler;
  const shared = { kind: 'marks', depth: 1, workload } as const;
  const pods = trace.pods.filter((pod) => pod.workload === workload);
  const updates = decisions.filter(({ kind }) => kind === 'evicted' || kind === 'resized');
  const isProposed = autoscaler.nativeSidecarGate.some(({ enabled }) => enabled);
  // Each eviction has a patch and often a wait within seconds of it, which would hide it in one lane.
  const markLane = (marked: readonly AutoscalerDecision[]): Lane['content'] =>
    once(() => ({ marks: marked.map(({ at, kind, entry }) => ({ at, entry, ...DECISIONS[kind] })) }));
  const header: Lane = {
    ...shared,
    id: `vpa:${name}`,
    name: `VPA ${name}`,
    tag: updateMode,
    source,
    content: markLane(updates),
  };
  const others: Lane = {
    ...shared,
    id: `vpa:${name}:others`,
    name: 'patches, waits',
    depth: 2,
    height: 40,
    content: markLane(decisions.filter(({ kind }) => kind === 'patched' || kind === 'held')),
    draw: ({ width }) =>
      drawKey({ ...SERIES_STYLES, ...(isProposed && { 'NativeSidecar is not shipped': {} }) }, 32, width),
  };
  const charts = containers.flatMap((container) =>
    SCALED_RESOURCES.map((resource): Lane => {
      const series = seriesOf(container, resource, pods);
      return {
        ...shared,
        id: `vpa:${name}:${container.name}:${resource}`,
        name: container.name,
        tag: RESOURCE_NAMES[resource],
        depth: 2,
        height: CHART_HEIGHT,
        content: once(() => ({ marks: marksOf(container, resource, pods) })),
        draw: (viewport) => [
          uprights([...new Set(updates.map(({ at }) => Math.floor(viewport.x(at))))], 18, CHART_HEIGHT - 3, {
            stroke: 'border-strong',
            opacity: 0.5,
          }),
          ...drawResourceChart(series, resource, viewport),
        ],
      };
    }),
  );
  return [header, others, ...charts];
}

function marksOf(
  { name, recommendations, ignored }: ScaledContainer,
  resource: ScaledResource,
  pods: readonly TracePod[],
): Mark[] {
  const targets = recommendations.flatMap(({ at, entry, [resource]: estimate }, index): Mark[] => {
    if (!estimate || estimate.target === recommendations[index - 1]?.[resource]?.target) return [];
    const short = formatAmount(resource, estimate.target);
    return [{ at, entry, glyph: 'dot', colour: 'good', label: `target ${short}`, short }];
  });
  const unseen = ignored.map(({ from, entry }): Mark => {
    return { at: from, entry, glyph: 'alert', colour: 'warn', label: 'ignored: a native sidecar', short: 'ignored' };
  });
  const kills = (resource === 'memory' ? pods : [])
    .flatMap(({ runs }) => runs.filter(({ container, reason }) => container === name && reason === 'OOMKilled'))
    .map(({ finishedAt, exitEntry }): Mark => {
      return { at: finishedAt ?? 0, entry: exitEntry, glyph: 'fail', colour: 'bad', label: 'OOM-killed', short: 'OOM' };
    });
  return [...kills, ...unseen, ...targets].sort((a, b) => a.at - b.at);
}
