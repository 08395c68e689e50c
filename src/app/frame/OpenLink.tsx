import type { ReactNode } from 'react';

/** Leads from an embed to the whole page. */
export function OpenLink(): ReactNode {
  return (
    <a href={location.pathname + location.hash} target="_blank" rel="noreferrer">
      Open in Podscope
    </a>
  );
}
