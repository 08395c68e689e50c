import type { DiagnosticDetail, Key, Problems, SourcePath } from '../model/source.ts';

/** A place in an object, and the API server's ways to refuse what stands there. Mirrors apimachinery's field package. */
export class Field {
  /** With a `parent`, `keys` lead down from it. Most places have no fault, so a path and a name are made only when asked for. */
  constructor(
    private readonly keys: readonly Key[],
    private readonly problems: Problems,
    private readonly ownName = '',
    private readonly parent: Field | null = null,
  ) {}

  get path(): SourcePath {
    return (this.parent ? [...this.parent.path, ...this.keys] : this.keys) as SourcePath;
  }

  /** As the API server writes it: `spec.containers[0].name`. */
  get name(): string {
    if (!this.parent) return this.ownName;
    return this.keys.reduce<string>(
      (base, key) => (typeof key === 'number' ? `${base}[${key}]` : base ? `${base}.${key}` : key),
      this.parent.name,
    );
  }

  /** How many errors the whole object has so far. */
  get errorCount(): number {
    return this.problems.errors.length;
  }

  get warningCount(): number {
    return this.problems.warnings.length;
  }

  at(...keys: Key[]): Field {
    return new Field(keys, this.problems, '', this);
  }

  /** An entry of a map, which the API server writes as `limits[cpu]`. */
  entry(key: string): Field {
    return new Field([...this.path, key], this.problems, `${this.name}[${key}]`);
  }

  /** The same name on a more exact line, where the API server names only a parent. */
  pointingAt(...keys: Key[]): Field {
    return new Field([...this.path, ...keys], this.problems, this.name);
  }

  /** The same line under the name that the API server gives it. */
  named(name: string): Field {
    return new Field(this.path, this.problems, name);
  }

  error(message: string, detail?: DiagnosticDetail): void {
    this.problems.errors.push({ field: this.name || null, message, path: this.path, ...detail });
  }

  warn(message: string, detail?: DiagnosticDetail): void {
    this.problems.warnings.push({ field: this.name || null, message, path: this.path, ...detail });
  }

  required(detail?: string): void {
    this.error(detail ? `Required value: ${detail}` : 'Required value');
  }

  invalid(value: unknown, detail: string): void {
    this.error(`Invalid value: ${show(value)}: ${detail}`);
  }

  forbidden(detail: string): void {
    this.error(`Forbidden: ${detail}`);
  }

  duplicate(value: unknown): void {
    this.error(`Duplicate value: ${show(value)}`);
  }

  notFound(value: unknown): void {
    this.error(`Not found: ${show(value)}`);
  }

  /** Refuses a value that is set and is none of `supported`. */
  oneOf(value: string | undefined, supported: readonly string[]): void {
    if (value === undefined || supported.includes(value)) return;
    this.error(`Unsupported value: ${show(value)}: supported values: ${supported.map(show).join(', ')}`);
  }

  atMost(items: readonly unknown[], limit: number): void {
    if (items.length > limit) this.error(`Too many: ${items.length}: must have at most ${limit} items`);
  }

  /** Refuses each of the named numbers of `object` that is negative. */
  nonNegative<Name extends string>(object: { [key in NoInfer<Name>]?: number }, ...names: Name[]): void {
    for (const name of names) {
      if ((object[name] ?? 0) < 0) this.at(name).invalid(object[name], 'must be greater than or equal to 0');
    }
  }
}

/** A value inside a message, cut short when it is very long. */
export function show(value: unknown): string {
  const text = JSON.stringify(value ?? null);
  return text.length > 1000 ? `${text.slice(0, 1000)}…` : text;
}
