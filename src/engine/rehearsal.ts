// The pods of a large run go through each stage together. V8 optimizes the engine for one stage, and throws that code away
// at the next. A small run beforehand shows it all stages, which makes the first large run about a sixth faster.
import { isWorkload, type Manifest, type Scenario } from '../scenario/model/scenario.ts';
import { type Plain, valueAt } from '../scenario/plain.ts';

const REPLICAS = 40;
const LENGTH_MS = 120_000;
/** A rehearsal pays only for a run with this many times its pods. */
const WORTHWHILE = 10;

function replicasOf(manifest: Manifest): number {
  return isWorkload(manifest) ? Number(valueAt(manifest.spec, ['replicas']) ?? 1) : 0;
}

/** A short run with few pods to play before a large scenario. Its trace is thrown away. */
export function rehearsalFor(scenario: Scenario): { scenario: Scenario; duration: number } | null {
  const podsUpTo = (most: number): number =>
    scenario.manifests.reduce((sum, manifest) => sum + Math.min(replicasOf(manifest), most), 0);
  if (podsUpTo(Infinity) < WORTHWHILE * Math.max(REPLICAS, podsUpTo(REPLICAS))) return null;
  const manifests = scenario.manifests.map((manifest) =>
    replicasOf(manifest) > REPLICAS
      ? { ...manifest, spec: { ...(manifest.spec as Plain), replicas: REPLICAS } }
      : manifest,
  );
  const actions = scenario.actions.filter((action) => action.do !== 'scale');
  return {
    scenario: { ...scenario, manifests, actions },
    duration: Math.min(scenario.settings.duration ?? Infinity, LENGTH_MS),
  };
}
