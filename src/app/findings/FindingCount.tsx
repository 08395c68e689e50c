import type { ReactNode } from 'react';
import { useFindings } from './store.ts';

const TONES = { error: 'bad', warning: 'warn', note: undefined };

export function FindingCount(): ReactNode {
  const findings = useFindings((state) => state.findings);
  const [worst] = findings;
  return (
    worst && (
      <span className="inspector-badge" data-tone={TONES[worst.severity]}>
        {findings.length}
      </span>
    )
  );
}
