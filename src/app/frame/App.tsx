import type { ReactNode } from 'react';
import { Segmented } from '../controls/Segmented.tsx';
import { useStore } from '../store/store.ts';
import { OpenLink } from './OpenLink.tsx';
import { Toolbar } from '../toolbar/Toolbar.tsx';
import { Boundary } from './Boundary.tsx';
import './frame.css';
import { Toast } from './Toast.tsx';
import { useCompact } from './use-compact.ts';
import { Workspace } from './Workspace.tsx';

const PANES = [
  { value: 'timeline', label: 'Timeline' },
  { value: 'graph', label: 'Graph' },
  { value: 'editor', label: 'YAML' },
] as const;

/** A mode that rearranges the whole page is chosen here. */
export function App(): ReactNode {
  const compact = useCompact();
  const embedded = useStore((state) => state.readOnly);
  const dialog = useStore((state) => state.dialog);
  const pane = useStore((state) => state.phonePane);
  const showPane = useStore((state) => state.showPane);

  return (
    <Boundary name="Podscope">
      <div className="app" data-compact={compact} data-embedded={embedded}>
        {!embedded && <Toolbar />}
        <Workspace compact={compact} />
        {compact && (
          <nav className="pane-switch">
            <Segmented label="Pane" options={PANES} value={pane} onChange={showPane} />
            {embedded && <OpenLink />}
          </nav>
        )}
        <Toast />
        {dialog}
      </div>
    </Boundary>
  );
}
