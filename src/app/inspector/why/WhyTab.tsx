import type { ReactNode } from 'react';
import { subjectOf } from '../../../analysis/why/explain.ts';
import { useStore } from '../../store/store.ts';
import type { TabProps } from '../tabs.ts';
import { Chain } from './Chain.tsx';
import { KeyMoments } from './KeyMoments.tsx';
import './why.css';

export function WhyTab({ trace, pod }: TabProps): ReactNode {
  const subject = useStore(({ selection, playhead }) =>
    selection && (selection.entry !== null || selection.container !== null)
      ? subjectOf(trace, selection, playhead)
      : null,
  );
  return subject === null ? (
    <KeyMoments trace={trace} pod={pod} />
  ) : (
    <Chain trace={trace} pod={pod} subject={subject} />
  );
}
