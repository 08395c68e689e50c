import type { PodSpec } from '../scenario/model/pod.ts';
import type { EntryId } from './entry.ts';

/** One change that a mutating webhook made to a new pod. */
export interface Injection {
  by: string;
  /** The spec as the webhook received it. */
  before: PodSpec;
  /** The names of the containers that it added. */
  containers: string[];
  entry: EntryId;
}
