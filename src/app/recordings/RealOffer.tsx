import { type ReactNode, useEffect } from 'react';
import { readRecording } from '../../analysis/recordings/read-recording.ts';
import { Button } from '../controls/Button.tsx';
import { exampleNameOf } from '../examples/cures.ts';
import { reporting } from '../reporting.ts';
import { useStore } from '../store/store.ts';
import { usePostMortem } from './use-post-mortem.ts';

const RECORDINGS = import.meta.glob<string>('../../../content/recordings/*.json', { query: '?raw', import: 'default' });

/** Offers what a real cluster did: a gallery example's recording, or the past of a live pod, which opens by itself. */
export function RealOffer(): ReactNode {
  const example = exampleNameOf(useStore(({ original }) => original));
  const isShown = useStore(({ overlay, comparison }) => overlay !== null || comparison !== null);
  const showOverlay = useStore((state) => state.showOverlay);
  const livePod = usePostMortem()?.pod.name;
  useEffect(() => {
    const { comparison, overlay } = useStore.getState();
    if (livePod !== undefined && !comparison && !overlay) showOverlay('post-mortem');
    if (livePod === undefined && overlay === 'post-mortem') showOverlay(null);
  }, [livePod, showOverlay]);

  const load = RECORDINGS[`../../../content/recordings/${example}.json`];
  if (isShown || (livePod === undefined && !load)) return null;
  const show = async (): Promise<void> =>
    showOverlay(livePod === undefined && load ? readRecording(await load()) : 'post-mortem');
  return (
    <Button look="link" onClick={() => void reporting(show)}>
      {livePod === undefined ? 'Compare with a real cluster' : 'Show what really happened'}
    </Button>
  );
}
