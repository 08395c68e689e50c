import { memo, type ReactNode } from 'react';
import { titleOf } from '../../analysis/timeline/describe.ts';
import { drawLane, type Emphasis } from '../../analysis/timeline/draw-lane.ts';
import { type LaneRow, nameY } from '../../analysis/timeline/rows.ts';
import type { Viewport } from '../../analysis/timeline/viewport.ts';
import { Icon } from '../controls/Icon.tsx';
import { Shapes } from './Shapes.tsx';

interface Props {
  id: string;
  row: LaneRow;
  viewport: Viewport;
  emphasis: Emphasis | undefined;
  selected: boolean;
  /** The keyboard is on it. */
  active: boolean;
  /** The editor's cursor is in its YAML. */
  lit: boolean;
}

/** Lanes of this many pixels are charts. */
const CHART_HEIGHT = 56;

export const LaneView = memo(function LaneView({
  id,
  row,
  viewport,
  emphasis,
  selected,
  active,
  lit,
}: Props): ReactNode {
  const { lane, top, bottom } = row;
  return (
    <div
      id={id}
      role="treeitem"
      aria-label={titleOf(lane)}
      aria-level={lane.depth + 1}
      aria-expanded={lane.expanded}
      aria-selected={selected}
      className="lane"
      data-kind={lane.kind}
      data-chart={bottom - top >= CHART_HEIGHT || undefined}
      data-active={active || undefined}
      data-lit={lit || undefined}
      style={{ top, height: bottom - top }}
    >
      <div
        className="lane-name"
        title={titleOf(lane)}
        style={{ top: nameY(lane) - 8, '--depth': lane.depth } as object}
      >
        {lane.expanded !== undefined && <Icon name="chevron" />}
        <span>
          <bdi>{lane.name}</bdi>
        </span>
        {lane.tag && <small>{lane.tag}</small>}
      </div>
      {lane.kind === 'heading' ? (
        <p title={lane.content().note}>{lane.content().note}</p>
      ) : (
        <Shapes shapes={drawLane(lane, viewport, emphasis)} width={viewport.width} height={bottom - top} />
      )}
    </div>
  );
});
