import { diffLines } from 'diff';
import { stringify } from 'yaml';
import type { PodSpec } from '../../scenario/model/pod.ts';
import type { TracePod } from '../pod.ts';

export interface AdmissionDiff {
  by: string;
  /** The whole spec, each line led by `+`, `-` or a space. */
  lines: string[];
}

/** The change that each webhook made. One's result is what the next received. */
export function admissionDiffs({ injections, spec }: TracePod): AdmissionDiff[] {
  return injections.map(({ by, before }, index) => ({
    by,
    lines: diffLines(specYaml(before), specYaml(injections[index + 1]?.before ?? spec)).flatMap(
      ({ added, removed, value }) =>
        value
          .trimEnd()
          .split('\n')
          .map((line) => `${added ? '+' : removed ? '-' : ' '} ${line}`),
    ),
  }));
}

/** Names lead their items, so that an added container shows as one block. */
function specYaml(spec: PodSpec): string {
  const sortKey = (key: unknown): string => (String(key) === 'name' ? '' : String(key));
  return stringify(spec, {
    sortMapEntries: (a, b) => (sortKey(a.key) < sortKey(b.key) ? -1 : 1),
    indentSeq: false,
    lineWidth: 0,
    aliasDuplicateObjects: false,
  });
}
