import type { ReactNode } from 'react';
import type { TabProps } from '../inspector/tabs.ts';
import { AutoscalerTable } from './AutoscalerTable.tsx';
import './fleet.css';
import { SidecarSetView } from './SidecarSetView.tsx';

/** Every SidecarSet and autoscaler of the run, at the playhead. */
export function FleetTab({ trace }: TabProps): ReactNode {
  return (
    <div className="fleet">
      {trace.sidecarSets.map((set, index) => (
        <SidecarSetView key={index} trace={trace} set={set} />
      ))}
      {trace.autoscalers.map((autoscaler, index) => (
        <AutoscalerTable key={index} trace={trace} autoscaler={autoscaler} />
      ))}
    </div>
  );
}
