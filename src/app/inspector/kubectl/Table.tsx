import type { ReactNode } from 'react';

interface Props {
  label: string;
  columns: string[];
  rows: { key: number; cells: ReactNode[]; current?: boolean; warning?: boolean; onPick(): void }[];
  /** The column whose cell lets the keyboard pick a row. */
  button: number;
  empty: string;
}

export function Table({ label, columns, rows, button, empty }: Props): ReactNode {
  if (rows.length === 0) return <pre>{empty}</pre>;
  return (
    <table aria-label={label}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column}>{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ key, cells, current, warning, onPick }) => (
          <tr key={key} aria-current={current} data-warning={warning} onClick={onPick}>
            {cells.map((cell, column) => (
              <td key={column}>{column === button ? <button type="button">{cell}</button> : cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
