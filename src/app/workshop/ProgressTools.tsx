import type { ReactNode } from 'react';
import { Button } from '../controls/Button.tsx';
import { Dialog } from '../controls/Dialog.tsx';
import { closeDialog, showDialog } from '../frame/dialogs.ts';
import { exportProgress, importProgress, resetProgress } from './progress-actions.ts';

function ResetDialog(): ReactNode {
  const reset = (): void => {
    closeDialog();
    void resetProgress();
  };
  return (
    <Dialog title="Reset your progress?" onClose={closeDialog}>
      <p>
        Your answers, hints and passes in these lessons are forgotten. The texts that you edited move to Menu › Drafts.
      </p>
      <div className="dialog-actions">
        <Button data-autofocus onClick={closeDialog}>
          Cancel
        </Button>
        <Button look="primary" onClick={reset}>
          Reset
        </Button>
      </div>
    </Dialog>
  );
}

export function ProgressTools(): ReactNode {
  return (
    <section className="lesson-tools">
      <h3>Your progress</h3>
      <p className="muted">It is kept in this browser only.</p>
      <div className="lesson-actions">
        <Button onClick={exportProgress}>Export</Button>
        <Button onClick={importProgress}>Import…</Button>
        <Button onClick={() => showDialog(ResetDialog)}>Reset…</Button>
      </div>
    </section>
  );
}
