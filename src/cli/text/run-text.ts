import { summarize } from '../../analysis/summary/summarize.ts';
import { assumptionsOf } from '../../analysis/why/assumptions.ts';
import { featuredPods } from '../../analysis/why/featured-pods.ts';
import { keyMoments, tell } from '../../analysis/why/moments.ts';
import { formatSeconds } from '../../scenario/duration.ts';
import type { Trace } from '../../trace/trace.ts';
import { lanesText } from './lanes.ts';
import { printable } from './printable.ts';
import { paint, type Screen, wrap } from './style.ts';

const INKS = { good: 'green', bad: 'red', neutral: 'bold' } as const;
const MOST_MOMENTS = 80;

/** A run for reading in a terminal. */
export function runText(trace: Trace, screen: Screen): string {
  const featured = featuredPods(trace);
  const blocks = [
    heading(trace, featured, screen),
    lanesText(trace, featured, screen),
    ...featured.map((pod) => story(trace, pod, screen)),
    assumptions(trace, screen),
  ];
  return `${blocks.filter((block) => block !== '').join('\n\n')}\n`;
}

function heading(trace: Trace, featured: number[], screen: Screen): string {
  const settings = [
    `Kubernetes ${trace.kubernetes}`,
    `seed ${trace.seed}`,
    ...(trace.defaultStory ? ['the default story: start, settle, delete'] : []),
    ...trace.proposals.map((proposal) => `${proposal} (never part of Kubernetes)`),
  ];
  const summaries =
    featured.length === 0 ? [summarize(trace)] : featured.map((pod) => summarize(trace, trace.pods[pod]?.workload));
  return [
    ...(trace.title === null ? [] : [paint(screen, 'bold', printable(trace.title))]),
    paint(screen, 'dim', settings.join(', ')),
    ...summaries.map(({ text, tone }) => paint(screen, INKS[tone], wrap(screen, '', printable(text)))),
  ].join('\n');
}

function story(trace: Trace, pod: number, screen: Screen): string {
  const moments = keyMoments(trace, pod);
  const shown = moments.slice(0, MOST_MOMENTS);
  const width = Math.max(...shown.map(({ entry }) => formatSeconds(entry.at).length));
  const lines = shown.map((moment) =>
    wrap(screen, `  ${formatSeconds(moment.entry.at).padStart(width)}  `, printable(tell(moment))),
  );
  if (moments.length > shown.length) lines.push(`  … and ${moments.length - shown.length} more; --json has them all.`);
  return [paint(screen, 'bold', `What happens to ${printable(trace.pods[pod]?.name ?? '')}`), ...lines].join('\n');
}

function assumptions(trace: Trace, screen: Screen): string {
  const lines = assumptionsOf(trace.pods).map(({ container, text }) =>
    wrap(screen, '  - ', printable(`${container}: ${text}`)),
  );
  if (lines.length === 0) return '';
  return [
    paint(screen, 'yellow', 'Assumed (set what you know under containers: in a Scenario document)'),
    ...lines,
  ].join('\n');
}
