import type { ReactNode } from 'react';
import type { DesignComparison, DesignRun } from '../../analysis/designs/compare-designs.ts';

interface Props {
  comparison: DesignComparison;
  /** Stands under a design's column. */
  controls(run: DesignRun): ReactNode;
}

export function AnswerTable({ comparison: { runs, rows }, controls }: Props): ReactNode {
  return (
    <div className="designs-answers" role="group" aria-label="Answers" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <td />
            {runs.map(({ design }) => (
              <th key={design.id} scope="col">
                {design.label} {!design.shipped && <span className="designs-unshipped">never shipped</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ question, method, answers }) => (
            <tr key={question}>
              <th scope="row">
                {question} <small className="muted">{method}</small>
              </th>
              {answers.map(({ verdict, text }, index) => (
                <td key={index} data-verdict={verdict}>
                  {text}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">The rewritten YAML</th>
            {runs.map((run) => (
              <td key={run.design.id}>{controls(run)}</td>
            ))}
          </tr>
        </tfoot>
      </table>
    </div>
  );
}
