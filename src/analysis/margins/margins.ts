import type { Scenario } from '../../scenario/model/scenario.ts';
import { benchesOf } from '../trials/bench.ts';
import { hangMargin } from './hang.ts';
import type { Margin } from './margin.ts';
import { routingLagMargin } from './routing-lag.ts';
import { shutdownMargin } from './shutdown.ts';
import { startupMargin } from './startup.ts';

/** The seed decides where probes fall, and with that a threshold, by up to one period. */
const SEEDS = 5;

/** A workload's margins as they are found, container by container. Its scenario's own actions play no part. */
export function* marginsOf(scenario: Scenario, workload: string): Generator<Margin> {
  const [first, ...others] = benchesOf(scenario, workload, SEEDS);
  if (!first) return;
  for (const { name, kind } of first.pod.containers) {
    if (kind === 'init') continue;
    for (const measure of [startupMargin, shutdownMargin, hangMargin]) {
      const margin = measure([first, ...others], name);
      if (margin) yield margin;
    }
  }
  const lag = routingLagMargin([first, ...others]);
  if (lag) yield lag;
}
