import type { Entry } from '../../trace/entry.ts';
import { useStore } from '../store/store.ts';

/** Selects an entry in every pane and moves the playhead to it. */
export function selectEntry({ id, at, pod, container }: Entry): void {
  const { select, selection, setPlayhead } = useStore.getState();
  select({ entry: id, pod: pod ?? selection?.pod ?? null, container });
  setPlayhead(at);
}
