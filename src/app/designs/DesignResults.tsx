import { type ReactNode, useMemo, useState } from 'react';
import type { DesignRun } from '../../analysis/designs/compare-designs.ts';
import type { DesignId } from '../../analysis/designs/designs.ts';
import type { TracePod } from '../../trace/pod.ts';
import { CompareView } from '../compare/CompareView.tsx';
import { TextDiff } from '../compare/TextDiff.tsx';
import { Button } from '../controls/Button.tsx';
import { closeDialog } from '../frame/dialogs.ts';
import { openScenario } from '../opening/open-scenario.ts';
import { AnswerTable } from './AnswerTable.tsx';
import { useDesigns } from './use-designs.ts';

interface Props {
  text: string;
  pod: TracePod;
  helpers: string[];
  /** Whether the text has no other workload. */
  isAlone: boolean;
}

export function DesignResults({ text, pod, helpers, isAlone }: Props): ReactNode {
  const { comparison, failure, isBusy } = useDesigns(text, pod, helpers);
  const [shown, setShown] = useState<DesignId | null>(null);
  const contenders = useMemo(
    () =>
      comparison?.runs.map(({ design: { label, shipped }, trace }) => ({
        label: shipped ? label : `${label} · never shipped`,
        trace,
      })),
    [comparison],
  );
  if (failure && !isBusy) return <p role="alert">The comparison could not be run: {failure}</p>;
  if (!comparison || !contenders) return <p role="status">Running each design…</p>;

  const open = (run: DesignRun): void => {
    closeDialog();
    openScenario({ text: run.text, workload: isAlone ? undefined : pod.workload });
  };
  const diffed = comparison.runs.find(({ design }) => design.id === shown);
  const notes = new Set(comparison.runs.flatMap((run) => run.notes));
  return (
    <div aria-busy={isBusy}>
      <AnswerTable
        comparison={comparison}
        controls={(run) => (
          <>
            <Button
              aria-label={`Changes for ${run.design.label}`}
              aria-expanded={run === diffed}
              onClick={() => setShown(run === diffed ? null : run.design.id)}
            >
              Changes
            </Button>
            <Button aria-label={`Open ${run.design.label} in the editor`} disabled={isBusy} onClick={() => open(run)}>
              Open
            </Button>
          </>
        )}
      />
      {diffed && (
        <div
          className="designs-changes"
          role="group"
          aria-label={`YAML changes for ${diffed.design.label}`}
          tabIndex={0}
        >
          <TextDiff before={text} after={diffed.text} />
        </div>
      )}
      <p className="muted">
        Each answer comes from a trial run of the rewritten pod, with a stand-in for the app. {[...notes].join(' ')}
      </p>
      <div className="designs-runs">
        <CompareView title="Your scenario in each design" contenders={contenders} />
      </div>
    </div>
  );
}
