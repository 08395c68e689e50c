import { createElement, type ReactNode } from 'react';
import type { Shape } from '../../analysis/timeline/shapes.ts';

interface Props {
  shapes: Shape[];
  width: number;
  height: number;
  className?: string;
}

/** Draws the layout's shapes in the page's theme. */
export function Shapes({ shapes, ...size }: Props): ReactNode {
  return (
    <svg aria-hidden="true" fill="none" {...size}>
      {shapes.map(({ tag, fill, stroke, ...rest }, key) => {
        const { text, ...attributes } = { text: undefined, ...rest };
        const paint = { fill: fill && `var(--${fill})`, stroke: stroke && `var(--${stroke})` };
        return createElement(tag, { key, ...attributes, ...paint }, text);
      })}
    </svg>
  );
}
