import { LIMITS } from '../limits.ts';
import { isPlain, type Plain } from '../plain.ts';
import { type Remark, TextRefusal, tooDeep } from './refusal.ts';
import { resolveKey, resolvePlain } from './scalars.ts';
import { type Alias, isAlias, isMap, isScalar, type Mapping, type Pair, type Scalar, type Tree } from './tree.ts';

/** A long string weighs on the alias limit as one value for each so many characters. */
const CHARACTERS_PER_VALUE = 100;

/** What all documents of a text share. */
export interface Tally {
  aliased: number;
  warnings: Remark[];
}

function saysScenario({ key, value }: Pair): boolean {
  return isScalar(key) && key.source === 'kind' && isScalar(value) && value.source === 'Scenario';
}

/** Turns the tree of one document into plain values, as kubectl does. An alias yields a copy. */
export class ValueReader {
  readonly targets = new Map<Alias, Tree>();
  readonly #anchors = new Map<string, Tree>();
  readonly #offset: number;
  readonly #shellEscaped: boolean;
  readonly #tally: Tally;
  /** The outermost alias that is being expanded. */
  #alias: Alias | undefined;
  /** kubectl never reads a Scenario, so its keys are what they say. */
  #isScenario = false;

  constructor(offset: number, shellEscaped: boolean, tally: Tally) {
    this.#offset = offset;
    this.#shellEscaped = shellEscaped;
    this.#tally = tally;
  }

  read(node: Tree | null, depth = 0): unknown {
    if (!node) return null;
    if (depth > LIMITS.nesting) throw tooDeep(this.#offset + (this.#alias ?? node).range[0]);
    if (isAlias(node)) return this.#expand(node, depth);
    if (this.#alias) this.#charge(this.#alias, isScalar(node) ? node.source.length / CHARACTERS_PER_VALUE : 0);
    else if (node.anchor) this.#anchors.set(node.anchor, node);
    if (isScalar(node)) return this.#scalar(node);
    return isMap(node) ? this.#map(node, depth) : node.items.map((item) => this.read(item, depth + 1));
  }

  #scalar({ source, style, tag }: Scalar): unknown {
    const text = this.#shellEscaped ? source.replace(/\\([$`\\])/g, '$1') : source;
    const typed = tag ? /:(?:int|float|bool|null)$/.test(tag) : style === 'plain';
    return typed ? resolvePlain(text) : text;
  }

  #map(node: Mapping, depth: number): Plain {
    const map: Plain = {};
    const written = new Map<string, Tree>();
    if (depth === 0) this.#isScenario = node.items.some(saysScenario);
    for (const { key, value } of node.items) {
      const resolved = this.read(key, depth + 1);
      if (!isScalar(key) && typeof resolved !== 'string') {
        throw this.#refusal('Invalid YAML: a key must be a string. Quote a value that begins with { or [.', key);
      }
      const name = isScalar(key) ? this.#key(key) : String(resolved);
      const content = this.read(value, depth + 1);
      if (name === '<<') {
        for (const source of [content].flat().reverse()) {
          if (!isPlain(source)) throw this.#refusal('Invalid YAML: << takes a map or a list of maps.', key);
          for (const merged of Object.keys(source)) {
            const earlier = written.get(merged);
            if (earlier) this.#warn(`kubectl lets the << below replace "${merged}".`, earlier);
          }
          Object.assign(map, source);
        }
      } else if (name !== '__proto__') {
        if (written.has(name)) this.#warn(`Duplicate key "${name}": as with kubectl, only the last one counts.`, key);
        written.set(name, key);
        map[name] = content;
      }
    }
    return map;
  }

  #key(key: Scalar): string {
    const name = key.tag || this.#isScenario ? key.source : resolveKey(key.source, key.style);
    if (name !== key.source) this.#warn(`kubectl reads the key ${key.source} as "${name}". Put it in quotes.`, key);
    return name;
  }

  #expand(alias: Alias, depth: number): unknown {
    const target = this.targets.get(alias) ?? this.#anchors.get(alias.source);
    if (!target) throw this.#refusal(`Invalid YAML: no anchor &${alias.source} comes before this alias.`, alias);
    if (target.range[1] > alias.range[0]) throw this.#refusal(`The anchor &${alias.source} contains itself.`, alias);
    this.targets.set(alias, target);
    const outer = this.#alias;
    this.#alias ??= alias;
    const value = this.read(target, depth);
    this.#alias = outer;
    return value;
  }

  #charge(alias: Alias, extra: number): void {
    this.#tally.aliased += 1 + Math.floor(extra);
    if (this.#tally.aliased <= LIMITS.aliases) return;
    const message = `Aliases expand past the limit of ${LIMITS.aliases.toLocaleString('en')} values.`;
    throw new TextRefusal(message, this.#offset + alias.range[0], 'limit');
  }

  #warn(message: string, { range: [start, end] }: Tree): void {
    if (!this.#alias) this.#tally.warnings.push({ message, start: this.#offset + start, end: this.#offset + end });
  }

  #refusal(message: string, node: Tree): TextRefusal {
    return new TextRefusal(message, this.#offset + node.range[0]);
  }
}
