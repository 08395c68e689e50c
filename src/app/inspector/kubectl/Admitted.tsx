import { memo, type ReactNode } from 'react';
import { admissionDiffs } from '../../../trace/kubectl/admission-diff.ts';
import type { TracePod } from '../../../trace/pod.ts';

/** What each webhook did to the pod's spec. */
export const Admitted = memo(function Admitted({ pod }: { pod: TracePod }): ReactNode {
  return admissionDiffs(pod).map(({ by, lines }, index) => (
    <div key={index}>
      <div className="kubectl-command">The spec after {by}</div>
      <pre>
        {lines.map((line, number) => {
          const Line = line.startsWith('+') ? 'ins' : line.startsWith('-') ? 'del' : 'div';
          return <Line key={number}>{line}</Line>;
        })}
      </pre>
    </div>
  ));
});
