import type { ReactNode } from 'react';
import { Button } from '../controls/Button.tsx';
import { useStore } from '../store/store.ts';
import { compareWithCure, cureOf } from './cures.ts';

/** Shown while the text began as a gallery example that has a cure. */
export function CureOffer(): ReactNode {
  const cure = cureOf(useStore(({ original }) => original));
  const isComparing = useStore(({ comparison }) => comparison !== null);
  if (!cure || isComparing) return null;
  const compare = (): void => {
    const { tracedText, text, compare, showPane } = useStore.getState();
    compare(compareWithCure(tracedText ?? text, cure));
    showPane('timeline');
  };
  return (
    <Button look="link" onClick={compare}>
      Compare with the cure
    </Button>
  );
}
