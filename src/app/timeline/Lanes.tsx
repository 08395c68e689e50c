import { type ReactNode, type RefObject, useEffect, useEffectEvent, useId, useMemo, useState } from 'react';
import { causeAnchors, drawArrows, rowOfEntry } from '../../analysis/timeline/arrows.ts';
import { drawBackdrop } from '../../analysis/timeline/draw-axis.ts';
import { describeSpan, type Item } from '../../analysis/timeline/items.ts';
import { type LaneRow, rowIndexAt } from '../../analysis/timeline/rows.ts';
import type { LaneControls } from './lane-controls.ts';
import { handleLaneKey } from './lane-keys.ts';
import { LaneView } from './LaneView.tsx';
import type { TimelineProps } from './props.ts';
import { Shapes } from './Shapes.tsx';
import { Tooltip } from './Tooltip.tsx';
import { covers, useEmphasis } from './use-emphasis.ts';
import { useLanePointer } from './use-lane-pointer.ts';

interface Props extends TimelineProps, Pick<LaneControls, 'rows' | 'axis' | 'gutter' | 'toggle' | 'onAnchor'> {
  scroller: RefObject<HTMLDivElement | null>;
  height: number;
}

/** Pixels of lanes that are kept ready above and below those in view. */
const OVERSCAN = 100;

/** The lanes, as a tree of which only the rows in view exist. */
export function Lanes({ scroller, height, ...props }: Props): ReactNode {
  const { runs, rows, axis, selection, editing, playhead, onSelect } = props;
  const { viewport } = axis;
  const id = useId();
  const [scrollTop, setScrollTop] = useState(0);
  const [focus, setFocus] = useState<{ key: string; item: Item | null } | null>(null);
  const active = useMemo(() => rows.find(({ key }) => key === focus?.key) ?? rows[0], [rows, focus?.key]);
  const emphasis = useEmphasis(props);

  function reveal({ top, bottom }: LaneRow): void {
    const element = scroller.current;
    element?.scrollTo(0, Math.min(top, Math.max(element.scrollTop, bottom - element.clientHeight)));
  }

  function pick(row: LaneRow, item: Item | null): void {
    const { pod = null, container = null } = row.lane;
    const entry = runs[row.run]?.trace.entries[item?.entry ?? -1];
    setFocus({ key: row.key, item });
    reveal(row);
    if (entry)
      onSelect({ run: row.run, entry: entry.id, pod: pod ?? entry.pod, container: container ?? entry.container });
    else onSelect(pod === null ? null : { run: row.run, entry: null, pod, container });
  }

  const controls = { ...props, pick };
  const [hover, handlers] = useLanePointer(controls);

  const { run = 0, entry = null, pod = null, container = null } = selection ?? {};
  const followSelection = useEffectEvent(() => {
    // What was picked here is in view already, even if its entry also shows on another lane.
    if (!selection || scroller.current === document.activeElement) return;
    const own = rows.filter((row) => row.run === run);
    const row = rowOfEntry(own, { id: entry, pod, container });
    if (row) reveal(row);
  });
  useEffect(() => followSelection(), [run, entry, pod, container]);

  const anchors = useMemo(() => {
    const trace = runs[run]?.trace;
    const own = rows.filter((row) => row.run === run);
    return trace && entry !== null ? causeAnchors(trace, own, entry) : [];
  }, [runs, rows, run, entry]);
  const backdrop = useMemo(() => {
    const actionTimes = runs.flatMap(({ trace }) => trace.actions.map(({ at }) => at));
    const shapes = drawBackdrop(viewport, height, actionTimes);
    return <Shapes className="timeline-backdrop" shapes={shapes} width={viewport.width} height={height} />;
  }, [runs, viewport, height]);

  const total = rows.at(-1)?.bottom ?? 0;
  const shown = rows.slice(rowIndexAt(rows, scrollTop - OVERSCAN), rowIndexAt(rows, scrollTop + height + OVERSCAN) + 1);
  const picked = focus?.item;
  return (
    <div className="timeline-body">
      {backdrop}
      <div
        ref={scroller}
        role="tree"
        aria-label="Lanes"
        aria-activedescendant={active && shown.includes(active) ? id + active.key : undefined}
        tabIndex={0}
        className="timeline-lanes"
        data-hover={hover ? (hover.movable ? 'action' : 'item') : undefined}
        onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
        onKeyDown={(event) => {
          if (!active || event.ctrlKey || event.metaKey || event.altKey) return;
          const place = { row: active, item: picked ?? null, selected: entry, playhead };
          if (handleLaneKey(event, controls, place)) event.preventDefault();
        }}
        {...handlers}
      >
        <div style={{ height: total + 8 }} />
        {viewport.width > 0 &&
          shown.map((row) => (
            <LaneView
              key={row.key}
              id={id + row.key}
              row={row}
              viewport={viewport}
              emphasis={emphasis[row.run]}
              active={row === active}
              selected={row.run === run && isSubject(row, pod, container)}
              lit={row.run === editing?.run && covers(row.lane.source, editing.cursorLine)}
            />
          ))}
        {anchors.length > 1 && (
          <Shapes
            className="timeline-arrows"
            shapes={drawArrows(anchors, viewport)}
            width={viewport.width}
            height={total}
          />
        )}
      </div>
      {rows.length === 0 && <p className="timeline-empty">No pod is created.</p>}
      {hover && <Tooltip {...hover} />}
      <div className="visually-hidden" aria-live="polite">
        {picked && `${picked.label}, ${describeSpan(picked)}`}
      </div>
    </div>
  );
}

/** Whether a row is the main lane of this pod or container. */
function isSubject({ lane }: LaneRow, pod: number | null, container: string | null): boolean {
  return (
    lane.pod === pod &&
    (container === null ? lane.kind === 'pod' : lane.kind === 'container' && lane.container === container)
  );
}
