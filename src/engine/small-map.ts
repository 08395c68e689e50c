interface Link<Key, Value> {
  readonly key: Key;
  value: Value;
  next: Link<Key, Value> | null;
}

/**
 * A map for the few entries that a pod has, such as one for each container. Even an empty `Map` takes 200 bytes, and a
 * pod needs dozens. A look-up walks the entries, so this is not for keys that grow with the length of a run.
 */
export class SmallMap<Key, Value> {
  size = 0;
  private first: Link<Key, Value> | null = null;

  get(key: Key): Value | undefined {
    for (let link = this.first; link; link = link.next) if (link.key === key) return link.value;
    return undefined;
  }

  has(key: Key): boolean {
    for (let link = this.first; link; link = link.next) if (link.key === key) return true;
    return false;
  }

  set(key: Key, value: Value): void {
    let last = null;
    for (let link = this.first; link; last = link, link = link.next) {
      if (link.key !== key) continue;
      link.value = value;
      return;
    }
    const added = { key, value, next: null };
    if (last) last.next = added;
    else this.first = added;
    this.size++;
  }

  delete(key: Key): boolean {
    let last = null;
    for (let link = this.first; link; last = link, link = link.next) {
      if (link.key !== key) continue;
      if (last) last.next = link.next;
      else this.first = link.next;
      this.size--;
      return true;
    }
    return false;
  }

  /** A copy, oldest first, as with `values`. */
  keys(): Key[] {
    return this.map((_, key) => key);
  }

  values(): Value[] {
    return this.map((value) => value);
  }

  map<Item>(itemOf: (value: Value, key: Key) => Item): Item[] {
    const items = new Array<Item>(this.size);
    for (let link = this.first, index = 0; link; link = link.next) items[index++] = itemOf(link.value, link.key);
    return items;
  }

  forEach(visit: (value: Value, key: Key) => void): void {
    for (let link = this.first; link; link = link.next) visit(link.value, link.key);
  }
}
