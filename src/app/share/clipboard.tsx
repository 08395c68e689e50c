import type { ReactNode } from 'react';
import { Dialog } from '../controls/Dialog.tsx';
import { closeDialog, showDialog } from '../frame/dialogs.ts';
import { useStore } from '../store/store.ts';
import './share.css';

function CopyDialog({ what, text }: { what: string; text: string }): ReactNode {
  return (
    <Dialog title={what} onClose={closeDialog}>
      <p className="muted">The browser keeps this page from the clipboard, so copy it from here.</p>
      <textarea
        className="field copy-field"
        aria-label={what}
        readOnly
        data-autofocus
        value={text}
        onFocus={({ target }) => target.select()}
      />
    </Dialog>
  );
}

/** Where the clipboard is refused, as on plain HTTP, the text is shown to be copied by hand. */
export async function copy(what: string, text: string, remark = ''): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    useStore.getState().notify({ tone: 'info', text: `${what} copied. ${remark}` });
  } catch {
    showDialog(CopyDialog, { what, text });
  }
}
