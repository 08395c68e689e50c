import { lazy, type ReactNode } from 'react';
import { Boundary } from '../frame/Boundary.tsx';
import { firstPaint } from '../frame/first-paint.ts';
import { useStore } from '../store/store.ts';

const ExpectationList = lazy(async () => {
  await firstPaint;
  return { default: (await import('./ExpectationList.tsx')).ExpectationList };
});

/** Loads nothing for a text that cannot have expectations. A lesson shows its goals itself. */
export function Expectations(): ReactNode {
  const mayHaveSome = useStore(
    ({ tracedText, mode }) => mode !== 'workshop' && /\bexpect["']?\s*:/.test(tracedText ?? ''),
  );
  if (!mayHaveSome) return null;
  return (
    <Boundary name="The list of expectations" loading={<></>}>
      <ExpectationList />
    </Boundary>
  );
}
