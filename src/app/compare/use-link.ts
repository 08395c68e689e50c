import { useState } from 'react';
import type { LabelledTrace } from '../../analysis/compare/compare.ts';
import type { RunSelection, TimelineProps } from '../timeline/props.ts';

type Link = Omit<TimelineProps, 'runs'>;

/** The page's side of the link. Its playhead goes no further than `end`. */
export type PageLink = Link & { end: number };

/**
 * The playhead and selection of a comparison. The page knows only its own run, so it has them while they are within
 * that run, and they are kept here while they are not.
 */
export function useLink(page: PageLink | undefined, traces: LabelledTrace[] | null): Link {
  const [playhead, setPlayhead] = useState(0);
  const [picked, setPicked] = useState<{ selection: RunSelection | null; among: typeof traces } | null>(null);
  const own = page?.editing?.run ?? -1;
  const pageEnd = page?.end ?? Infinity;
  return {
    editing: page?.editing,
    playhead: !page ? playhead : page.playhead < pageEnd ? page.playhead : Math.max(playhead, pageEnd),
    selection: page?.selection ?? (picked?.among === traces ? picked.selection : null),
    onPlayhead(seconds) {
      setPlayhead(seconds);
      page?.onPlayhead(seconds);
    },
    onSelect(selection) {
      const shared = selection?.run === own;
      setPicked(shared ? null : { selection, among: traces });
      page?.onSelect(shared ? selection : null);
    },
  };
}
