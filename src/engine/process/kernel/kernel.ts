import { Notifier } from '../../clock/task.ts';
import type { Context } from '../../context.ts';
import type { Outside, PodView } from '../contract.ts';
import { Volumes } from '../files/volumes.ts';
import type { Box } from './box.ts';
import { Network } from './network.ts';
import type { Behaviours } from './seam.ts';
import { ProcessTable } from './table.ts';

/** What the containers of one pod share. */
export class Kernel {
  /** Raised when a file, a port or a watched process has changed. */
  readonly changed = new Notifier();
  /** Raised with `changed` and by every signal. It wakes idle loops. */
  readonly stirred = new Notifier();
  /** Counts the times that it has stirred. */
  version = 0;
  /** The latest run of each container, ended or not. */
  readonly boxes = new Map<string, Box>();
  readonly network = new Network(this);
  readonly volumes = new Volumes(this);
  readonly behaviours: Behaviours;
  private sharedTable: ProcessTable | undefined;
  private leaveOutside: (() => void) | undefined;

  constructor(
    readonly context: Context,
    readonly pod: PodView,
    private readonly outside: Outside,
    createBehaviours: (kernel: Kernel) => Behaviours,
  ) {
    this.behaviours = createBehaviours(this);
  }

  get hostname(): string {
    const { spec, metadata, node } = this.pod;
    return spec.hostNetwork ? (node ?? 'node') : (spec.hostname ?? metadata.name.slice(0, 63));
  }

  change(): void {
    this.stir();
    this.changed.notify();
  }

  stir(): void {
    this.version++;
    this.stirred.notify();
  }

  /** The outside, whose changes are from now on changes of this pod too. */
  watchOutside(): Outside {
    this.leaveOutside ??= this.outside.changed.subscribe(() => this.change());
    return this.outside;
  }

  tableForContainer(): ProcessTable {
    if (!this.pod.spec.shareProcessNamespace) return new ProcessTable(this, false);
    return (this.sharedTable ??= new ProcessTable(this, true));
  }

  finish(): void {
    for (const box of this.boxes.values()) box.settle();
    this.behaviours.finish?.();
    this.leaveOutside?.();
  }
}
