import { type ReactNode, useState } from 'react';
import { candidatesOf, defaultHelpers, objectionTo } from '../../analysis/designs/candidates.ts';
import type { TracePod } from '../../trace/pod.ts';
import type { Trace } from '../../trace/trace.ts';
import { Dialog } from '../controls/Dialog.tsx';
import { closeDialog } from '../frame/dialogs.ts';
import { DesignResults } from './DesignResults.tsx';
import './designs.css';

/** Lets the user pick a pod and its helpers, and compares the ways to declare them. */
export function DesignsDialog({ text, trace }: { text: string; trace: Trace }): ReactNode {
  // A workload's first pod is the one that the text describes.
  const pods = trace.workloadNames.flatMap((name) => trace.pods.find(({ workload }) => workload === name) ?? []);
  const choiceOf = (pod: TracePod | undefined): { pod: TracePod; helpers: string[] } | undefined =>
    pod && { pod, helpers: defaultHelpers(pod) };
  const [choice, setChoice] = useState(() => choiceOf(pods.find((pod) => candidatesOf(pod).length > 1) ?? pods[0]));
  const objection = choice ? objectionTo(choice.pod, choice.helpers) : 'This run has no pod.';

  return (
    <Dialog title="Compare designs" onClose={closeDialog}>
      <div className="designs">
        {choice && (
          <div className="designs-choice">
            {pods.length > 1 && (
              <select
                className="field"
                aria-label="Workload"
                value={choice.pod.workload}
                onChange={({ target }) => setChoice(choiceOf(pods[target.selectedIndex]))}
              >
                {pods.map(({ workload }) => (
                  <option key={workload}>{workload}</option>
                ))}
              </select>
            )}
            <HelperPicker {...choice} onChange={(helpers) => setChoice({ ...choice, helpers })} />
          </div>
        )}
        {choice && !objection ? (
          <DesignResults text={text} {...choice} isAlone={trace.workloadNames.length === 1} />
        ) : (
          <p role="status">{objection}</p>
        )}
      </div>
    </Dialog>
  );
}

interface PickerProps {
  pod: TracePod;
  helpers: string[];
  onChange(helpers: string[]): void;
}

function HelperPicker({ pod, helpers, onChange }: PickerProps): ReactNode {
  const candidates = candidatesOf(pod);
  const toggle = (name: string): void => onChange(candidates.filter((one) => helpers.includes(one) !== (one === name)));
  return (
    <div role="group" aria-label="Helpers">
      <span className="muted">Helpers</span>
      {candidates.map((name) => (
        <label key={name}>
          <input type="checkbox" checked={helpers.includes(name)} onChange={() => toggle(name)} />
          {name}
        </label>
      ))}
    </div>
  );
}
