import fc from 'fast-check';
import { expect, test } from 'vitest';
import { itemAt } from './items.ts';
import { barsOf, type Lane, type LaneContent } from './lane.ts';
import { type Label, placeLane } from './place.ts';
import { foldedScale, linearScale } from './scale.ts';
import { GLYPH_RADIUS } from './shapes.ts';
import { moved, viewportOf } from './viewport.ts';

const laneOf = (content: LaneContent): Lane => ({
  id: '',
  kind: 'container',
  name: '',
  depth: 0,
  content: () => content,
});

const steps = fc.array(
  fc.record({
    gap: fc.oneof(fc.nat(200), fc.nat(8000), fc.nat(600_000)),
    label: fc.string({ minLength: 1, maxLength: 40, unit: fc.constantFrom(...'aiWm 1…語') }),
  }),
  { minLength: 1, maxLength: 40 },
);

function expectApart(boxes: Omit<Label, 'text'>[], width: number) {
  let free = 0;
  for (const { left, right } of boxes.toSorted((a, b) => a.left - b.left)) {
    expect(left).toBeGreaterThanOrEqual(free - 1e-6);
    free = right;
  }
  expect(free).toBeLessThanOrEqual(width + 1e-6);
}

test('labels never collide or clip, at any width and zoom', () => {
  const view = fc.tuple(fc.integer({ min: 150, max: 1600 }), fc.integer({ min: 1, max: 50 }), fc.nat(1600));
  fc.assert(
    fc.property(steps, view, (list, [width, factor, x]) => {
      let end = 0;
      const changes = list.map(({ gap, label }) => ({ at: (end += gap / 1000), label, entry: null }));
      const bars = barsOf(changes, end + 5, (change) => ({ ...change, look: 'ready', glyph: true }));
      const marks = changes.map((change) => ({ ...change, glyph: 'pass' as const, colour: 'good' as const }));
      const scale = foldedScale(
        changes.map(({ at }) => at),
        end + 5,
        width,
      );
      const viewport = viewportOf(scale, width, moved(viewportOf(scale, width), { factor, x }));
      const placed = placeLane(laneOf({ bars, marks }), viewport);

      expectApart(
        placed.bars.flatMap(({ label }) => label ?? []),
        width,
      );
      for (const { left, right, label } of placed.bars) {
        if (label) expect([label.left >= left, label.right <= right]).toEqual([true, true]);
      }
      const labels = placed.marks.flatMap(({ label }) => label ?? []);
      for (const mark of placed.marks) {
        expectApart([...labels, { left: mark.x - GLYPH_RADIUS, right: mark.x + GLYPH_RADIUS }], width);
      }
    }),
  );
});

test('a week of changes and probe results costs no more shapes than there are pixels', () => {
  const changes = Array.from({ length: 20_000 }, (_, index) => ({ at: index * 30, label: String(index), entry: null }));
  const bars = barsOf(changes, 600_000, (change) => ({ ...change, look: 'ready' }));
  const beats = [{ from: 0, period: 1, count: 600_000, passed: true, label: '', entry: 0 }];
  const placed = placeLane(laneOf({ bars, beats }), viewportOf(linearScale(600_000), 800));
  expect(placed.bars.length).toBeLessThanOrEqual(400);
  expect(placed.beats[0]?.bands).toHaveLength(1);
});

test('an instant of running stays visible, and a failure is not hidden by its neighbour', () => {
  const lane = laneOf({
    bars: [{ from: 50, to: 50.01, label: 'running', look: 'running', entry: 1 }],
    marks: [
      { at: 50.01, glyph: 'fail', colour: 'bad', label: 'exit 1', entry: 2 },
      { at: 50.2, glyph: 'pass', colour: 'good', label: 'exit 0', entry: 3 },
    ],
  });
  const viewport = viewportOf(linearScale(100), 800);
  expect(placeLane(lane, viewport).marks.map(({ label }) => label?.text)).toEqual(['exit 1']);
  expect(itemAt(lane, viewport, viewport.x(50) + 4, 22)?.entry).toBe(1);
  expect(itemAt(lane, viewport, viewport.x(50), 8)?.entry).toBe(2);
  expect(itemAt(lane, viewport, 20, 22)).toBeNull();
});
