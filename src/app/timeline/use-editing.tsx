import type { ReactNode } from 'react';
import { useStore } from '../store/store.ts';
import type { Editing } from './props.ts';

export function useEditing(run: number): [Editing, ReactNode] {
  const cursorLine = useStore((state) => state.cursor?.line);
  return [{ run, cursorLine }, null];
}
