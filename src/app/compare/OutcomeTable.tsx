import type { ReactNode } from 'react';
import type { Outcome } from '../../analysis/compare/outcomes.ts';

export function OutcomeTable({ labels, outcomes }: { labels: string[]; outcomes: Outcome[] }): ReactNode {
  if (outcomes.length === 0) return <p className="muted">The runs come to the same end.</p>;
  return (
    <table className="compare-outcomes">
      <thead>
        <tr>
          <th scope="col">Differs</th>
          {labels.map((label, index) => (
            <th key={index} scope="col">
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {outcomes.map(({ name, values }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {values.map((value, index) => (
              <td key={index}>{value}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
