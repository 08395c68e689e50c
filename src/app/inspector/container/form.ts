import { createContext } from 'react';
import type { Key } from '../../../scenario/model/source.ts';

/** How a field changes the behaviour that it is part of. Each call gives the reason for a refusal, or null. */
export interface Form {
  /** Writes the first of the values that makes a valid behaviour. */
  set(keys: Key[], values: unknown[]): string | null;
  remove(keys: Key[]): string | null;
  readOnly: boolean;
}

export const FormContext = createContext<Form>({ set: () => null, remove: () => null, readOnly: true });
