import { moveItem } from '../../scenario/edits/move.ts';
import { getValue, insertItem, removeValue, setValue } from '../../scenario/edits/values.ts';
import { type Key, pathTo, type SourcePath } from '../../scenario/model/source.ts';
import { isPlain, valueAt } from '../../scenario/plain.ts';

const LISTS = ['initContainers', 'sidecarContainers', 'containers'] as const;
export type List = (typeof LISTS)[number];

/** Edits one pod spec of a text, going by the names of its containers, whose indexes shift. */
export class PodText {
  /** Reading parses the whole text, so the spec is kept until the next edit. */
  private read: { text: string; spec: unknown } | undefined;

  constructor(
    public text: string,
    private readonly specPath: SourcePath,
  ) {}

  names(list?: List): string[] {
    if (!list) return LISTS.flatMap((each) => this.names(each));
    const items = valueAt(this.spec, [list]);
    return Array.isArray(items) ? items.map((item: { name: unknown }) => String(item.name)) : [];
  }

  listOf(name: string): List {
    return LISTS.find((list) => this.names(list).includes(name)) ?? 'containers';
  }

  get(name: string, ...keys: Key[]): unknown {
    return valueAt(this.spec, [...this.pathOf(name).slice(this.specPath.length), ...keys]);
  }

  set(name: string, keys: Key[], value: unknown): void {
    this.text = setValue(this.text, pathTo(this.pathOf(name), ...keys), value);
  }

  /** Removes a field, and the map that this leaves empty. */
  unset(name: string, ...keys: Key[]): void {
    if (this.get(name, ...keys) === undefined) return;
    this.text = removeValue(this.text, pathTo(this.pathOf(name), ...keys));
    const parent = this.get(name, ...keys.slice(0, -1));
    if (isPlain(parent) && Object.keys(parent).length === 0) this.unset(name, ...keys.slice(0, -1));
  }

  setInSpec(key: string, value: unknown): void {
    this.text = setValue(this.text, pathTo(this.specPath, key), value);
  }

  insert(container: object, list: List, index: number): void {
    this.text = insertItem(this.text, pathTo(this.specPath, list), container, index);
  }

  move(name: string, list: List, index = Infinity): void {
    const names = this.names(list);
    if (names.includes(name) && names.indexOf(name) === Math.min(index, names.length - 1)) return;
    this.text = moveItem(this.text, this.pathOf(name), pathTo(this.specPath, list), index);
  }

  private get spec(): unknown {
    const { text } = this;
    if (this.read?.text !== text) this.read = { text, spec: getValue(text, this.specPath) };
    return this.read.spec;
  }

  private pathOf(name: string): SourcePath {
    const list = this.listOf(name);
    return pathTo(this.specPath, list, this.names(list).indexOf(name));
  }
}
