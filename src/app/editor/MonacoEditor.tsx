import type { ReactNode } from 'react';
import { mountEditor } from './mount-editor.ts';

const mount = (host: HTMLDivElement | null): (() => void) | undefined => (host ? mountEditor(host) : undefined);

export function MonacoEditor(): ReactNode {
  return <div className="editor-text" ref={mount} />;
}
