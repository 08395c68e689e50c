import type { ReactNode } from 'react';
import { eventsAt, lastSeen } from '../../../trace/kubectl/events.ts';
import type { TracePod } from '../../../trace/pod.ts';
import type { Trace } from '../../../trace/trace.ts';
import { showTab } from '../current-tab.ts';
import { selectEntry } from '../select-entry.ts';
import { Command } from './Command.tsx';
import { Table } from './Table.tsx';

const COLUMNS = ['LAST SEEN', 'TYPE', 'REASON', 'MESSAGE'];

export function Events({ trace, pod, time }: { trace: Trace; pod: TracePod; time: number }): ReactNode {
  const rows = eventsAt(pod, time).map((event, index) => ({
    key: index,
    cells: [
      lastSeen(event, time),
      event.type,
      event.reason,
      <>
        {event.container !== null && <span className="muted">{event.container}: </span>}
        {event.message}
      </>,
    ],
    warning: event.type === 'Warning',
    onPick: () => {
      const entry = trace.entries[event.entry];
      if (entry) selectEntry(entry);
      showTab('why');
    },
  }));
  return (
    <Command line={`events --for pod/${pod.name}`}>
      <Table label="Events" columns={COLUMNS} rows={rows} button={2} empty="No events found." />
    </Command>
  );
}
