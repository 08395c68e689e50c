import type { GraphLayout, PlacedEdge, Point } from './geometry.ts';

/** Above and below a column, where edges turn into the gutter. */
const TURN = 16;
const GUTTER = 36;
const LANE = 6;

/** Cuts a tall layout between ranks and sets the pieces side by side, as a newspaper does. */
export function foldIntoColumns(layout: GraphLayout, columns: number): GraphLayout {
  const ranks = [...new Set(layout.nodes.map(({ box }) => box.y))].sort((a, b) => a - b);
  if (ranks.length < 2 * columns - 1) return layout;
  const perColumn = Math.ceil(ranks.length / columns);
  // Each cut is just above a rank, so that an edge's label stays with the node that it leaves.
  const tops = ranks.filter((_, rank) => rank % perColumn === 0).map((y) => y - 1);
  const height = Math.max(...tops.map((top, column) => (tops[column + 1] ?? layout.height) - top)) + TURN + LANE;
  const columnOf = (y: number): number =>
    Math.max(
      0,
      tops.findLastIndex((top) => top <= y),
    );
  const move = <Place extends Point>(place: Place): Place => {
    const column = columnOf(place.y);
    return { ...place, x: place.x + column * (layout.width + GUTTER), y: place.y - (tops[column] ?? 0) + TURN };
  };

  let crossings = 0;
  const route = ({ points }: PlacedEdge): Point[] =>
    points.flatMap((point, index) => {
      const before = points[index - 1];
      if (!before || columnOf(before.y) === columnOf(point.y)) return [move(point)];
      const forwards = before.y < point.y;
      const [upper, lower] = forwards ? [before, point] : [point, before];
      const lane = (crossings++ % 3) * LANE;
      const gutter = columnOf(lower.y) * (layout.width + GUTTER) - GUTTER + 2 * LANE + lane;
      const detour = [
        { x: move(upper).x, y: height - lane / 2 },
        { x: gutter, y: height - lane / 2 },
        { x: gutter, y: lane / 2 },
        { x: move(lower).x, y: lane / 2 },
      ];
      return [...(forwards ? detour : detour.reverse()), move(point)];
    });

  return {
    ...layout,
    width: tops.length * (layout.width + GUTTER) - GUTTER,
    height,
    nodes: layout.nodes.map((node) => ({ ...node, box: move(node.box) })),
    edges: layout.edges.map((edge) => ({ ...edge, points: route(edge), labelBox: move(edge.labelBox) })),
  };
}
