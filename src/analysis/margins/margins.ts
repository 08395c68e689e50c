import type { Scenario } from '../../scenario/model/scenario.ts';
import { isPlain } from '../../scenario/plain.ts';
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
  const [first, ...others] = benchesOf(withOneReplica(scenario), workload, SEEDS);
  if (!first) return;
  for (const { name, kind } of first.pod.containers) {
    if (kind === 'init') continue;
    for (const measure of [startupMargin, shutdownMargin, hangMargin]) {
      const margin = measure([first, ...others], name);
      if (margin) yield margin;
    }
  }
  const [whole, ...rest] = benchesOf(scenario, workload, SEEDS);
  const lag = whole && routingLagMargin([whole, ...rest]);
  if (lag) yield lag;
}

/** A container's margins show in the first pod, which lives the same life with or without siblings. */
function withOneReplica(scenario: Scenario): Scenario {
  const manifests = scenario.manifests.map((manifest) =>
    isPlain(manifest.spec) && Number(manifest.spec.replicas) > 1
      ? { ...manifest, spec: { ...manifest.spec, replicas: 1 } }
      : manifest,
  );
  return { ...scenario, manifests };
}
