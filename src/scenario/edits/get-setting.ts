import { TextRefusal } from '../input/refusal.ts';
import { pathTo } from '../model/source.ts';
import { findSettings } from './settings.ts';
import { getValue } from './values.ts';

/** A setting as it is written; undefined when it is not, or when the text is not YAML. */
export function getSetting(text: string, key: string): unknown {
  try {
    const path = findSettings(text);
    return path && getValue(text, pathTo(path, key));
  } catch (error) {
    if (error instanceof TextRefusal) return undefined;
    throw error;
  }
}
