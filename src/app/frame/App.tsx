import { lazy, type ReactNode } from 'react';
import { Segmented } from '../controls/Segmented.tsx';
import { useStore } from '../store/store.ts';
import { OpenLink } from './OpenLink.tsx';
import { Toolbar } from '../toolbar/Toolbar.tsx';
import { Boundary } from './Boundary.tsx';
import './frame.css';
import { PANES } from './phone-panes.ts';
import { Toast } from './Toast.tsx';
import { useCompact } from './use-compact.ts';
import { Workspace } from './Workspace.tsx';

const WorkshopPage = lazy(async () => ({ default: (await import('../workshop/WorkshopPage.tsx')).WorkshopPage }));

/** A mode that rearranges the whole page is chosen here. */
export function App(): ReactNode {
  const compact = useCompact();
  const embedded = useStore((state) => state.embedded);
  const mode = useStore((state) => state.mode);
  const dialog = useStore((state) => state.dialog);
  const pane = useStore((state) => state.phonePane);
  const showPane = useStore((state) => state.showPane);

  return (
    <Boundary name="Podscope">
      <div className="app" data-compact={compact} data-embedded={embedded}>
        {mode === 'workshop' ? (
          <Boundary name="The workshop">
            <WorkshopPage />
          </Boundary>
        ) : (
          <>
            {!embedded && <Toolbar />}
            <Workspace compact={compact} />
            {compact && (
              <nav className="pane-switch">
                <Segmented label="Pane" options={PANES} value={pane} onChange={showPane} />
                {embedded && <OpenLink />}
              </nav>
            )}
          </>
        )}
        <Toast />
        {dialog}
      </div>
    </Boundary>
  );
}
