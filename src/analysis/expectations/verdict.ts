import type { Claim, Expectation } from '../../scenario/format/expectations.ts';
import type { EntryId } from '../../trace/entry.ts';
import type { TracePod } from '../../trace/pod.ts';
import type { Trace } from '../../trace/trace.ts';
import type { Finding } from '../findings/finding.ts';

export interface Verdict {
  met: boolean;
  /** A sentence with what was measured. */
  message: string;
  /** The moment that decided it; null when nothing happened to decide it. */
  entry: EntryId | null;
}

/** What an expectation is held against. */
export interface Evidence {
  trace: Trace;
  /** The pods of its target. Never empty. */
  pods: TracePod[];
  findings: readonly Finding[];
}

export type Stated<Name extends Claim> = Expectation & { [Key in Name]-?: NonNullable<Expectation[Key]> };

export function met(message: string, entry: EntryId | null = null): Verdict {
  return { met: true, message, entry };
}

export function unmet(message: string, entry: EntryId | null = null): Verdict {
  return { met: false, message, entry };
}

/** The first unmet verdict, or else the last met one. With none at all, nothing was shown, and `otherwise` says why. */
export function overall(verdicts: (Verdict | undefined)[], otherwise: string): Verdict {
  const given = verdicts.filter((verdict) => verdict !== undefined);
  return given.find((verdict) => !verdict.met) ?? given.at(-1) ?? unmet(otherwise);
}

/** A container's name, with its pod where there is a choice. */
export function nameIn({ pods }: Evidence, pod: TracePod, container: string): string {
  return pods.length > 1 ? `${container} in ${pod.name}` : container;
}
