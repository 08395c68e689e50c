import { type Field, show } from '../api/field.ts';
import { valueAt } from '../plain.ts';
import { closest } from '../suggest.ts';
import { type Features, featuresOf, type GateHistory, GATES, NEWEST_VERSION, VERSIONS } from '../versions.ts';
import type { Settings } from './settings.ts';

/** The version and gates in force. `override` is a version given outside the text. */
export function chooseFeatures(settings: Settings, override: string | undefined, field: Field): Features | undefined {
  const wanted = override ?? settings.kubernetes ?? NEWEST_VERSION;
  // A cluster calls itself v1.34.3-gke.100.
  const minor = /^v?(1\.\d+)(?:\.\d.*)?$/.exec(wanted.trim())?.[1];
  const version = VERSIONS.find((known) => known === minor);
  if (!version) {
    field
      .at('kubernetes')
      .error(`Unsupported value: ${show(wanted)}: Podscope knows Kubernetes ${VERSIONS[0]} to ${NEWEST_VERSION}`);
    return undefined;
  }
  const features = featuresOf(version, settings.featureGates);
  for (const [gate, enabled] of Object.entries(settings.featureGates ?? {})) {
    const fault = whyIgnored(gate, enabled, features);
    if (fault) field.at('featureGates', gate).warn(fault);
  }
  return features;
}

function whyIgnored(gate: string, enabled: boolean, { minor, version }: Features): string | undefined {
  const history = valueAt(GATES, [gate]) as GateHistory | undefined;
  if (!history) {
    const guess = closest(gate, Object.keys(GATES));
    return `The feature gate ${show(gate)} is not simulated.${guess ? ` Did you mean "${guess}"?` : ''}`;
  }
  if (enabled && minor < history.since)
    return `Kubernetes ${version} has no ${gate} gate: it came in 1.${history.since}.`;
  if (!enabled && minor >= (history.locked ?? Infinity))
    return `${gate} cannot be turned off from 1.${history.locked} on.`;
  return undefined;
}
