import type { SourceRange } from '../scenario/model/source.ts';
import type { EntryId } from './entry.ts';
import type { Basis } from './process.ts';

/** Something that a container depends on and that the kubelet knows nothing about. */
export interface Need {
  container: string;
  kind: 'port' | 'file' | 'volume' | 'network' | 'service';
  /** The port, path, volume or host. */
  what: string;
  /** The container that provides it; null for an outside service. */
  provider: string | null;
  when: ('start' | 'running' | 'stop')[];
  without: 'crash' | 'retry' | 'hang';
  basis: Basis;
  source: SourceRange | null;
  /** The times at which it was needed and not there. */
  violations: { from: number; to: number | null; when: 'start' | 'running' | 'stop'; entry: EntryId }[];
}
