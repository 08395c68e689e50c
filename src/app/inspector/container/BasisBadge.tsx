import type { ReactNode } from 'react';
import type { Basis } from '../../../trace/process.ts';

const BASES: Record<Basis, { label: string; tone?: string; title: string }> = {
  manifest: { label: 'manifest', title: 'Read from the manifest' },
  image: { label: 'image', title: 'Known for this image' },
  assumed: { label: 'assumed', tone: 'warn', title: 'A guess. Set it if you know better' },
  user: { label: 'set by you', tone: 'accent', title: 'Written in the Scenario document' },
};

export function BasisBadge({ basis }: { basis: Basis }): ReactNode {
  const { label, tone, title } = BASES[basis];
  return (
    <span className="inspector-badge" data-tone={tone} title={title}>
      {label}
    </span>
  );
}
