import type { Trace } from '../../trace/trace.ts';
import { AXIS_HEIGHT, drawAxis, drawBackdrop } from './draw-axis.ts';
import { drawLane } from './draw-lane.ts';
import { hasQuietTime, instantsOf } from './instants.ts';
import type { Lane } from './lane.ts';
import type { LaneOptions } from './lanes.ts';
import { legendOf, SWATCH } from './legend.ts';
import { type Colour, colourOf, FONTS, type Theme } from './palette.ts';
import { gutterFor, INDENT, nameWidth, nameY, stackRows } from './rows.ts';
import { foldedScale, linearScale } from './scale.ts';
import { caption, type Shape } from './shapes.ts';
import { BOLD, fitText, FONT_SIZE, textWidth } from './text.ts';
import { viewportOf } from './viewport.ts';

export interface SvgOptions extends LaneOptions {
  width?: number;
  theme?: Theme;
}

const MARGIN = 12;
const TITLE_HEIGHT = 30;
const LEGEND_LINE = 22;
/** A picture of more lanes than this would be of no use to anyone. */
const MOST_LANES = 400;

/** The timeline as a document that needs no style sheet, font or script. */
export function renderTimelineSvg(
  trace: Trace,
  { width = 1000, theme = 'light', ...options }: SvgOptions = {},
): string {
  const all = stackRows([{ trace, ...options }], options.expanded);
  const rows = all.slice(0, MOST_LANES);
  const gutter = gutterFor(rows, width);
  const plot = width - gutter - MARGIN;
  const scale = hasQuietTime([trace])
    ? foldedScale(instantsOf([trace]), trace.duration, plot)
    : linearScale(trace.duration);
  const viewport = viewportOf(scale, plot);
  const top = TITLE_HEIGHT + AXIS_HEIGHT;
  const lanesHeight = rows.at(-1)?.bottom ?? 0;
  const title = `${trace.title ?? 'Pod lifecycle'} · Kubernetes ${trace.kubernetes}`;
  const group = (x: number, y: number, shapes: Shape[]): string =>
    `<g transform="translate(${x} ${y})">${shapes.map((shape) => markup(shape, theme)).join('')}</g>`;

  const actionTimes = trace.actions.map(({ at }) => at);
  const parts = [
    group(MARGIN, 0, [{ ...caption(fitText(title, (width - 2 * MARGIN) / BOLD), 0, 18, 'text'), fontWeight: 600 }]),
    group(gutter, TITLE_HEIGHT, drawAxis(viewport)),
    group(gutter, top, drawBackdrop(viewport, lanesHeight, actionTimes)),
    ...rows.flatMap((row) => [
      group(MARGIN, top + row.top, drawName(row.lane, gutter - MARGIN - 4)),
      group(gutter, top + row.top, drawLane(row.lane, viewport)),
    ]),
  ];
  let [x, y] = [MARGIN, top + lanesHeight + 14];
  if (all.length > rows.length) {
    parts.push(group(x, y, [caption(`… and ${all.length - rows.length} more lanes`, 0, 0, 'text-muted')]));
    y += LEGEND_LINE;
  }
  for (const { name, shapes } of legendOf([trace], scale.stretches.length > 1)) {
    const size = Math.ceil(SWATCH.width + 4 + textWidth(name));
    if (x + size > width - MARGIN) [x, y] = [MARGIN, y + LEGEND_LINE];
    parts.push(group(x, y, [...shapes, caption(name, SWATCH.width + 4, SWATCH.height / 2, 'text-muted')]));
    x += size + 10;
  }
  const height = y + SWATCH.height + MARGIN;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" fill="none" font-family="${FONTS.sans}" font-size="${FONT_SIZE}">`,
    `<title>${escapeXml(title)}</title>`,
    markup({ tag: 'rect', x: 0, y: 0, width, height, fill: 'surface' }, theme),
    ...parts,
    '</svg>\n',
  ].join('\n');
}

function drawName(lane: Lane, room: number): Shape[] {
  const x = lane.depth * INDENT;
  const major = lane.kind === 'container' || lane.kind === 'workload' || (lane.kind === 'pod' && lane.depth === 0);
  const text = fitText(lane.name, (room - x) / BOLD, lane.kind === 'pod' ? 'end' : 'start');
  const name = caption(text, x, nameY(lane), major || lane.kind === 'pod' ? 'text' : 'text-muted');
  const shapes: Shape[] = [{ ...name, fontWeight: major ? 600 : 400 }];
  if (lane.tag && nameWidth(lane) <= room) {
    shapes.push(caption(lane.tag, room - textWidth(lane.tag), nameY(lane), 'text-muted'));
  }
  return shapes;
}

function markup({ tag, ...rest }: Shape, theme: Theme): string {
  const { text, ...attributes } = { text: '', ...rest };
  const pairs = Object.entries(attributes).map(([key, value]) => {
    const name = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    return ` ${name}="${key === 'fill' || key === 'stroke' ? colourOf(value as Colour, theme) : escapeXml(String(value))}"`;
  });
  return text ? `<${tag}${pairs.join('')}>${escapeXml(text)}</${tag}>` : `<${tag}${pairs.join('')}/>`;
}

/** XML has no way to write control characters or half a surrogate pair, so they are replaced. */
function escapeXml(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
