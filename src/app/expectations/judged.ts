import { create } from 'zustand';
import type { ExpectationResult } from '../../analysis/expectations/expectations.ts';

export interface Judged {
  /** The text that the results' lines and entries belong to. */
  text: string | null;
  results: ExpectationResult[];
}

export const useJudged = create<Judged>()(() => ({ text: null, results: [] }));
