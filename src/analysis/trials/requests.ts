import type { TrafficSpan } from '../../trace/traffic.ts';
import type { Trace } from '../../trace/trace.ts';

/** The stretches of failing requests that reach past a moment. */
export function failuresAfter({ traffic }: Trace, time: number): TrafficSpan[] {
  return traffic.flatMap(({ spans }) => spans).filter(({ failed, to }) => failed > 0 && to > time);
}
