import type { ReactNode } from 'react';
import { mountEditor } from './mount-editor.ts';

export function MonacoEditor(): ReactNode {
  return <div className="editor-text" ref={mountEditor} />;
}
