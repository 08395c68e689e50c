import type { ReactNode } from 'react';

/** A kubectl command line above its output. */
export function Command({ line, children }: { line: string; children: ReactNode }): ReactNode {
  return (
    <>
      <div className="kubectl-command">$ kubectl {line}</div>
      {children}
    </>
  );
}
