import type { Container } from '../../../scenario/model/pod.ts';
import type { EntryId } from '../../../trace/entry.ts';
import type { Purpose, Usage } from '../contract.ts';
import type { Box } from './box.ts';
import type { Call, Reply } from './network.ts';
import type { Process } from './process.ts';
import type { Image, Program } from './program.ts';

/**
 * What the kernel asks about the things that a manifest cannot say. There is one for each pod.
 * Loops and probes that change nothing are skipped, so an observer must not count calls; and an answer that changes
 * with time must call `kernel.change()` when it does.
 */
export interface Behaviours {
  imageOf(container: Container): Image;
  /** What stands in for a program that is not implemented. `proc.isMain` and `proc.session.purpose` tell its role. */
  assumedProgram(name: string): Program;
  /** The container's main program, given what its command names (null when that is missing). Null fails the start. */
  mainProgram(box: Box, found: Program | null): Program | null;
  /** The same for a probe's, hook's or action's command, with milliseconds to add to its result. */
  execProgram?(box: Box, found: Program | null, purpose: Purpose): { program: Program | null; latency: number };
  /** Sees a signal from outside before the main process does. True keeps it from that process. */
  interceptSignal?(box: Box, signal: string, cause: EntryId): boolean;
  /** Decides a connection. `from` is null for the kubelet and traffic; `connect` makes it as the kernel would. */
  route?(from: Process | null, call: Call, connect: () => Reply): Reply;
  /** Sees each file that a process tests for or reads. `volume` is the one that the path lies in. */
  observeFile?(proc: Process, file: { path: string; volume: string | null; exists: boolean }): void;
  /** Whether a file that nothing has made or removed is taken to exist. `isOpaque`: its directory's content is unknown. */
  assumesFile?(proc: Process, file: { path: string; volume: string | null; isOpaque: boolean }): boolean;
  /** Why a volume cannot be used now, such as `Transport endpoint is not connected`; else null. */
  volumeError?(proc: Process, volume: string): string | null;
  /** Called when `box.memoryLimit` or `box.declaredMemory` has changed. */
  memoryChanged(box: Box, cause: EntryId): void;
  usageAt(box: Box, time: number): Usage;
  hangingMount?(container: Container): string | null;
  resetNetwork?(): void;
  finish?(): void;
}
