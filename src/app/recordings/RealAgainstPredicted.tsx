import { type ReactNode, useMemo } from 'react';
import type { Trace } from '../../trace/trace.ts';
import { CompareView } from '../compare/CompareView.tsx';
import { Button } from '../controls/Button.tsx';
import { Icon } from '../controls/Icon.tsx';
import { useStore } from '../store/store.ts';
import { usePageLink } from '../timeline/use-page-link.ts';

interface Props {
  title: string;
  real: Trace;
  predicted: Trace;
  verdict: string;
  panel: { name: string; content: ReactNode } | undefined;
}

export function RealAgainstPredicted({ title, real, predicted, verdict, panel }: Props): ReactNode {
  const showOverlay = useStore((state) => state.showOverlay);
  const contenders = useMemo(
    () => [
      { label: 'Real', trace: real },
      { label: 'Predicted', trace: predicted },
    ],
    [real, predicted],
  );
  const [link, menu] = usePageLink(1);
  return (
    <>
      <CompareView
        title={title}
        contenders={contenders}
        verdict={verdict}
        panel={panel}
        page={{ ...link, end: predicted.duration }}
      >
        <Button look="quiet" aria-label="Stop comparing" title="Stop comparing" onClick={() => showOverlay(null)}>
          <Icon name="close" />
        </Button>
      </CompareView>
      {menu}
    </>
  );
}
