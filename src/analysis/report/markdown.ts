import { formatSeconds } from '../../scenario/duration.ts';
import type { Diagnostic } from '../../scenario/model/source.ts';
import type { Trace } from '../../trace/trace.ts';
import { summarize } from '../summary/summarize.ts';
import { assumptionsOf } from '../why/assumptions.ts';
import { featuredPods } from '../why/featured-pods.ts';
import { keyMoments, tell } from '../why/moments.ts';

const MOST_PODS = 5;
const MOST_MOMENTS = 60;

/** A run as Markdown for a bug report. Whatever came from the text stays text when it is rendered. */
export function markdownReport(trace: Trace, text: string, link?: string): string {
  const proposals =
    trace.proposals.length > 0 ? ` It uses ${trace.proposals.join(', ')}, which Kubernetes never shipped.` : '';
  const blocks = [
    `## ${escape(trace.title ?? (trace.workloadNames.join(', ') || 'Podscope run'))}`,
    `**${escape(summarize(trace).text)}**`,
    `Simulated by Podscope for Kubernetes ${trace.kubernetes} with seed ${trace.seed}.${proposals}`,
    ...(link === undefined ? [] : [`[Open this run](<${link.replace(/[<>\s\\]/g, encodeURIComponent)}>)`]),
    ...list('Errors', trace.errors.map(located)),
    ...featuredPods(trace)
      .slice(0, MOST_PODS)
      .flatMap((pod) => story(trace, pod)),
    ...list(
      'Assumptions',
      assumptionsOf(trace.pods).map((assumption) => `${assumption.container}: ${assumption.text}`),
    ),
    ...list('Warnings', trace.warnings.map(located)),
    '### Scenario',
    fenced(text),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function story(trace: Trace, pod: number): string[] {
  const moments = keyMoments(trace, pod);
  const rows = moments
    .slice(0, MOST_MOMENTS)
    .map((moment) => `| ${formatSeconds(moment.entry.at)} | ${escape(tell(moment))} |`);
  if (moments.length > MOST_MOMENTS) rows.push(`| … | ${moments.length - MOST_MOMENTS} more |`);
  return [
    `### Pod ${escape(trace.pods[pod]?.name ?? '')}`,
    ['| Time | What happens |', '| --: | --- |', ...rows].join('\n'),
  ];
}

function list(heading: string, items: string[]): string[] {
  return items.length === 0 ? [] : [`### ${heading}`, items.map((item) => `- ${escape(item)}`).join('\n')];
}

function located({ line, message }: Diagnostic): string {
  return `Line ${line}: ${message}`;
}

/** Besides markup, this defuses the bare links, mentions and issue references that trackers pick up. */
function escape(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(/[\\`*_[\]<>|&~!#$@]|:(?=\/\/)|(?<=www)\./gi, '\\$&');
}

/** The fence is longer than any run of backticks inside it. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}yaml\n${text.trimEnd()}\n${fence}`;
}
