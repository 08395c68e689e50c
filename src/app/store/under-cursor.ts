import type { SourceRange } from '../../scenario/model/source.ts';
import { covers } from '../timeline/use-emphasis.ts';
import { useStore } from './store.ts';

/** Whether the editor's cursor is on a line of this range. */
export function useUnderCursor(source: SourceRange | null): boolean {
  return useStore(({ cursor }) => covers(source, cursor?.line));
}
