import { type ReactNode, useMemo, useState } from 'react';
import { keyMoments, tell } from '../../../analysis/why/moments.ts';
import { Button } from '../../controls/Button.tsx';
import { useStore } from '../../store/store.ts';
import { PodPicker } from '../PodPicker.tsx';
import { selectEntry } from '../select-entry.ts';
import type { TabProps } from '../tabs.ts';
import { Step } from './Step.tsx';

const PAGE = 100;

export function KeyMoments({ trace, pod }: TabProps): ReactNode {
  const moments = useMemo(() => keyMoments(trace, pod), [trace, pod]);
  const [limit, setLimit] = useState(PAGE);
  const present = useStore(({ playhead }) => moments.findLastIndex(({ entry }) => entry.at <= playhead));
  return (
    <>
      <div className="inspector-bar">
        <h2>Key moments</h2>
        <PodPicker trace={trace} pod={pod} />
        <span className="muted">Pick one to see why.</span>
      </div>
      <ol className="why-steps" aria-label="Key moments">
        {moments.slice(0, limit).map((moment, index) => (
          <Step
            key={moment.entry.id}
            entry={moment.entry}
            text={tell(moment)}
            current={index === present && 'time'}
            onPick={selectEntry}
          />
        ))}
      </ol>
      {moments.length > limit && (
        <Button className="why-more" onClick={() => setLimit(limit + PAGE)}>
          Show later moments
        </Button>
      )}
    </>
  );
}
