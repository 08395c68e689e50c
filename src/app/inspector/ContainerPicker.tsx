import type { ReactNode } from 'react';
import { assumedOf } from '../../analysis/why/assumptions.ts';
import type { TraceContainer } from '../../trace/pod.ts';
import { Segmented } from '../controls/Segmented.tsx';
import { useStore } from '../store/store.ts';

interface Props {
  pod: number;
  containers: TraceContainer[];
  current: string | null;
  /** Offers all containers as one choice. */
  all?: boolean;
  /** Marks the containers that something is assumed about. */
  flagAssumed?: boolean;
}

/** No container can have this name. */
const ALL = '*';

export function ContainerPicker({ pod, containers, current, all = false, flagAssumed = false }: Props): ReactNode {
  const select = useStore((state) => state.select);
  const options = containers.map((container) => {
    const { name } = container;
    const flagged = flagAssumed && assumedOf(container) !== '';
    return flagged ? { value: name, label: `${name} ?`, title: 'Rests on assumptions' } : { value: name, label: name };
  });
  return (
    <Segmented
      label="Container"
      options={all ? [{ value: ALL, label: 'All' }, ...options] : options}
      value={current ?? ALL}
      onChange={(name) => select({ entry: null, pod, container: name === ALL ? null : name })}
    />
  );
}
