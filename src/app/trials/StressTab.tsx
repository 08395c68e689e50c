import type { ReactNode } from 'react';
import { Button } from '../controls/Button.tsx';
import type { TabProps } from '../inspector/tabs.ts';
import { Margins } from '../margins/Margins.tsx';
import { SweepSection } from '../sweep/SweepSection.tsx';
import { openTrial, useSubject } from './open-trial.ts';
import './stress.css';

export function StressTab({ trace, pod }: TabProps): ReactNode {
  const { text, shown } = useSubject();
  const workload = trace.pods[pod]?.workload;
  if (!workload) return <p className="inspector-note">There is no pod to try.</p>;
  return (
    <div className="stress">
      {shown && (
        <p className="inspector-bar stress-shown">
          A case is written into your Scenario.
          <Button look="link" onClick={() => openTrial(text, null)}>
            Take it out
          </Button>
        </p>
      )}
      <Margins text={text} workload={workload} shown={shown} isNamed={trace.workloadNames.length > 1} />
      <SweepSection text={text} workload={workload} shown={shown} />
    </div>
  );
}
