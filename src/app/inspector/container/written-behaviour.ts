import { findSettings, setSetting } from '../../../scenario/edits/settings.ts';
import { getValue } from '../../../scenario/edits/values.ts';
import { behaviour } from '../../../scenario/format/behaviour.ts';
import { type Key, pathTo } from '../../../scenario/model/source.ts';
import { isPlain, type Plain, valueAt, withValue } from '../../../scenario/plain.ts';
import { refusalOf } from './typed-value.ts';

interface Owner {
  workload: string;
  name: string;
  /** Whether another workload has a container of this name, which a change should leave alone. */
  shared: boolean;
}

/** An edit of the text, or why there is none. */
export type Change = ((text: string) => string) | string;

/** What the Scenario document says of one container, under its name and under `deployment/web/name`. */
export class WrittenBehaviour {
  readonly value: Plain;
  /** The keys under `containers` that apply, the more specific first. */
  private readonly entries: [key: string, fields: Plain][];
  private readonly newKey: string;

  constructor(text: string, { workload, name, shared }: Owner) {
    const path = findSettings(text);
    const containers = path && getValue(text, pathTo(path, 'containers'));
    const qualified = `${workload}/${name}`;
    this.entries = [qualified, name].flatMap((key): [string, Plain][] => {
      const fields = valueAt(containers, [key]);
      return isPlain(fields) ? [[key, fields]] : [];
    });
    this.value = this.entries.reduceRight((merged, [, fields]) => ({ ...merged, ...fields }), {});
    this.newKey = shared ? qualified : (this.entries[0]?.[0] ?? name);
  }

  /** Writes the first of `values` that makes a valid behaviour. */
  set(keys: Key[], values: unknown[]): Change {
    const issues = values.map((value) => behaviour.safeParse(withValue(this.value, keys, value)).error?.issues[0]);
    const valid = issues.indexOf(undefined);
    if (valid < 0) return refusalOf(issues.filter((issue) => issue !== undefined));
    return this.write(keys, values[valid]);
  }

  remove(keys: Key[]): Change {
    const parent = valueAt(this.value, keys.slice(0, -1));
    // An item of a list, or the last key of a map, takes nothing with it that the rest could miss.
    const whole = Array.isArray(parent) || Object.keys(parent ?? {}).length <= 1;
    return whole ? this.write(keys, undefined) : this.set(keys, [undefined]);
  }

  /** A field is changed where it already stands. */
  private write(keys: Key[], value: unknown): Change {
    const key = this.entries.find(([, fields]) => Object.hasOwn(fields, keys[0] ?? ''))?.[0] ?? this.newKey;
    return (text) => setSetting(text, ['containers', key, ...keys], value);
  }
}
