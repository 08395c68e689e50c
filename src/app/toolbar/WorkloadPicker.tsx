import type { ReactNode } from 'react';
import { useStore } from '../store/store.ts';

export function WorkloadPicker(): ReactNode {
  const trace = useStore((state) => state.trace);
  const workload = useStore((state) => state.workload);
  const pickWorkload = useStore((state) => state.pickWorkload);
  const names = useStore((state) => state.workloadNames);
  if (names.length < 2) return null;

  const some = workload === null && trace !== null && trace.workloads.length < names.length;
  return (
    <select
      className="button button-plain workload-picker"
      aria-label="Workload"
      value={workload ?? ''}
      onChange={({ target }) => pickWorkload(target.value || null)}
    >
      <option value="">{some ? `${trace.workloads.length} of ${names.length} workloads` : 'All workloads'}</option>
      {[...new Set(names)].map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}
