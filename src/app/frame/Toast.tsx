import { type ReactNode, useEffect } from 'react';
import { Button } from '../controls/Button.tsx';
import { Icon } from '../controls/Icon.tsx';
import { useStore } from '../store/store.ts';

const SHOWN_MS = 5000;
const SHOWN_WITH_ACTION_MS = 12_000;

export function Toast(): ReactNode {
  const notice = useStore((state) => state.notice);
  const notify = useStore((state) => state.notify);

  useEffect(() => {
    if (notice?.tone !== 'info') return;
    const timer = setTimeout(() => notify(null), notice.action ? SHOWN_WITH_ACTION_MS : SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice, notify]);

  // A live region has to be there before its content is.
  return (
    <div aria-live="polite">
      {notice && (
        <div className="toast" role={notice.tone === 'error' ? 'alert' : 'status'}>
          <Icon name={notice.tone === 'error' ? 'warning' : 'check'} />
          <span>{notice.text}</span>
          {notice.action && (
            <Button
              onClick={() => {
                notify(null);
                notice.action?.run();
              }}
            >
              {notice.action.label}
            </Button>
          )}
          <Button look="quiet" aria-label="Dismiss" onClick={() => notify(null)}>
            <Icon name="close" />
          </Button>
        </div>
      )}
    </div>
  );
}
