import { useMemo } from 'react';
import { type PostMortem, postMortemOf } from '../../analysis/recordings/post-mortem.ts';
import { featuresOf } from '../../scenario/versions.ts';
import { useStore } from '../store/store.ts';

/** The past of the live pod in the text, if there is one. */
export function usePostMortem(): PostMortem | null {
  const text = useStore(({ tracedText }) =>
    tracedText && /[cC]ontainerStatuses/.test(tracedText) ? tracedText : null,
  );
  const version = useStore(({ trace }) => trace?.kubernetes);
  return useMemo(() => (text && version ? postMortemOf(text, featuresOf(version)) : null), [text, version]);
}
