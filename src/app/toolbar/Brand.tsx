import type { ReactNode } from 'react';

export function Brand(): ReactNode {
  return (
    <h1 aria-label="Podscope">
      <img src="./icon.svg" alt="" width="20" height="20" />
      <span>Podscope</span>
    </h1>
  );
}
