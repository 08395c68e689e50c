// Splits the engine for the page's worker, along the comments `// on demand: GROUP`. Everywhere else they mean nothing.
//
// - After an import, the comment leaves the imported module to the group.
// - Above a top-level function, class or object, it moves that to the group, with the helpers that nothing else uses.
// - Above a method, it moves the method's body.
//
// What has moved leaves a stand-in behind, from src/app/simulation/on-demand.ts, which also lists the groups.
// Nothing may use a stand-in while its own module loads.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, resolve as resolvePath } from 'node:path';
import { type ESTree, normalizePath, parseSync, type Plugin } from 'vite';
import { GROUPS } from '../src/app/simulation/on-demand.ts';

const resolve = (...paths: string[]): string => normalizePath(resolvePath(...paths));
const RUNTIME = resolve('src/app/simulation/on-demand.ts');
const FOLDERS = [resolve('src/scenario'), resolve('src/trace'), resolve('src/engine')];
const GROUP_MODULE = '\0on-demand/';
const MARK = '// on demand: ';

/** A top-level statement or a method, with the group that it goes to. */
interface Piece {
  node: ESTree.Node;
  group: string | undefined;
  /** A method's name begins with a dot. */
  declares: string[];
  uses: Set<string>;
  /** Whether only its own file can use it. */
  isHelper: boolean;
  /** The class of a method. */
  owner?: string;
}

/** Every variable and, after a dot, every property that a node may refer to. One too many costs only bytes. */
function namesIn(node: unknown, skipped: unknown[] = [], names = new Set<string>()): Set<string> {
  if (typeof node !== 'object' || !node || skipped.includes(node)) return names;
  const { type, name, computed } = node as { type?: string; name: string; computed?: boolean };
  if (type === 'TSInterfaceDeclaration' || type === 'TSTypeAliasDeclaration') return names;
  if (type === 'Identifier') names.add(name);
  for (const [key, child] of Object.entries(node)) {
    if ((key === 'key' || key === 'property') && !computed) names.add(`.${child.name}`);
    else if (!/^(type[A-Z]|returnType|implements)/.test(key)) namesIn(child, skipped, names);
  }
  return names;
}

function piecesOf(file: string, code: string): Piece[] {
  const markAbove = ({ start }: ESTree.Node): string | undefined =>
    /\n *\/\/ on demand: (\w+)\n *$/.exec(code.slice(Math.max(0, start - 80), start))?.[1];
  const pieces = parseSync(file, code).program.body.flatMap((node): Piece[] => {
    if (node.type === 'ImportDeclaration') {
      const group = /^ \/\/ on demand: (\w+)/.exec(code.slice(node.end))?.[1];
      const declares = importedValues(node).map(({ local }) => local.name);
      return [{ node, group, declares, uses: new Set(), isHelper: false }];
    }
    const inner = (node.type === 'ExportNamedDeclaration' && node.declaration) || node;
    const isNamed = inner.type === 'FunctionDeclaration' || inner.type === 'ClassDeclaration';
    const ids = inner.type === 'VariableDeclaration' ? inner.declarations.map(({ id }) => id) : isNamed && inner.id;
    const declares = [...namesIn(ids)].filter((name) => !name.startsWith('.'));
    const members = inner.type === 'ClassDeclaration' && inner.body.body.some(markAbove) ? inner.body.body : [];
    const methods = members.flatMap((method): Piece | [] => {
      if (method.type !== 'MethodDefinition' || method.kind === 'constructor' || method.static) return [];
      const [group, isHelper] = [markAbove(method), method.accessibility === 'private'];
      const [name, uses] = [`.${code.slice(method.key.start, method.key.end)}`, namesIn(method.value)];
      return { node: method, group, declares: [name], uses, isHelper, owner: declares[0] };
    });
    const uses = namesIn(
      node,
      methods.map((method) => method.node),
    );
    const isHelper = inner === node && declares.length > 0 && methods.length === 0;
    return [{ node, group: markAbove(node), declares, uses, isHelper }, ...methods];
  });
  if (pieces.filter(({ group }) => group).length !== code.split(MARK).length - 1)
    throw new Error(`${file} has an "on demand" comment that marks no import, declaration or method.`);
  return pieces;
}

function importedValues({ specifiers }: ESTree.ImportDeclaration): ESTree.ImportSpecifier[] {
  return specifiers.filter(
    (one): one is ESTree.ImportSpecifier => one.type === 'ImportSpecifier' && one.importKind !== 'type',
  );
}

const isImport = ({ node }: Piece): boolean => node.type === 'ImportDeclaration';
const isExport = ({ node }: Piece): boolean => node.type === 'ExportNamedDeclaration';

/** Gives a group the helpers that nothing outside the group leads to. */
function moveHelpers(pieces: Piece[]): void {
  const helpers = new Map(
    pieces.filter(({ isHelper, group }) => isHelper && !group).map((one) => [one, new Set<Piece['group']>()]),
  );
  const follow = ({ uses }: Piece, group: Piece['group']): void => {
    for (const [helper, groups] of helpers) {
      if (groups.has(group) || !helper.declares.some((name) => uses.has(name))) continue;
      groups.add(group);
      follow(helper, group);
    }
  };
  for (const piece of pieces) if (!helpers.has(piece)) follow(piece, piece.group);
  for (const [helper, groups] of helpers) if (groups.size === 1) [helper.group] = groups;
}

/** Whether code of another group, or code that stays, may use a piece. */
function isWanted({ isHelper, declares, group }: Piece, pieces: Piece[]): boolean {
  return !isHelper || pieces.some((other) => other.group !== group && declares.some((name) => other.uses.has(name)));
}

const importOf = (names: string, from: string): string => `import { ${names} } from ${JSON.stringify(from)};`;

/** The module of what a group takes from a file. The file lends it its own names, each behind an underscore. */
function writePart(file: string, code: string, pieces: Piece[], own: Piece[], lent: Set<string>): string {
  const text = ({ node }: Piece): string => code.slice(node.start, node.end);
  const lines = [importOf('addMethods', RUNTIME)];
  for (const piece of pieces.filter((one) => !one.owner && !own.includes(one))) {
    const used = piece.declares.filter((name) => own.some(({ uses, owner }) => uses.has(name) || owner === name));
    if (used.length > 0 && isImport(piece) && !piece.group) lines.push(text(piece));
    else {
      for (const name of used) lent.add(`${name} as _${name}`);
      lines.push(...used.map((name) => importOf(`_${name} as ${name}`, file)));
    }
  }
  for (const piece of own.filter(({ owner }) => !owner))
    lines.push(`${isExport(piece) ? '' : 'export '}${text(piece)}`);
  const methods = [...new Set(own.flatMap(({ owner }) => owner ?? []))].map((owner) => {
    const body = own
      .filter((piece) => piece.owner === owner)
      .map(text)
      .join('\n');
    if (/\bsuper\./.test(body)) throw new Error(`${file}: a method that uses super cannot be loaded on demand.`);
    return `addMethods(${owner}, class { ${body} })`;
  });
  return [...lines, `export const _methods = [${methods}];`].join('\n');
}

/** A file without what has moved. Its lines keep their numbers. */
function writeRest(code: string, pieces: Piece[]): string {
  const staying = pieces.filter(({ group }) => !group);
  let rest = code;
  for (const piece of pieces.toReversed()) {
    const { node, group, declares } = piece;
    // An import that only moved code uses would still draw its module into the worker's file.
    const isIdle = isImport(piece) && !staying.some(({ uses }) => declares.some((name) => uses.has(name)));
    if (!group && !isIdle) continue;
    const stub = node.type === 'MethodDefinition' && isWanted(piece, pieces) ? node.value : null;
    const { start, end } = stub ?? node;
    const blank = code.slice(start, end).replace(/.+/g, '');
    rest = rest.slice(0, start) + (stub ? `() { notLoaded('${group}'); }` : '') + blank + rest.slice(end);
  }
  return rest;
}

/** What the marks make of the source. */
class Split {
  /** The text of each module that is new or has changed, by id. */
  readonly modules = new Map<string, string>();
  /** The members of each group: the name of an export, and its module. */
  private readonly groups = new Map<string, [string, string][]>(Object.keys(GROUPS).map((group) => [group, []]));

  /** `emit` makes a file of a module, and returns an expression for its address. */
  constructor(emit: (id: string) => string) {
    for (const folder of FOLDERS) {
      for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
        const file = resolve(folder, name);
        const code = /(?<!\.test)\.ts$/.test(name) ? readFileSync(file, 'utf8') : '';
        if (code.includes(MARK)) this.divide(file, code);
      }
    }
    let runtime = readFileSync(RUNTIME, 'utf8');
    for (const [group, members] of this.groups) {
      const imports = members.map(([name, from], index) => importOf(`${name} as _${index}`, from));
      const entry = `MEMBERS.set('${group}', [${members.map((_, index) => `_${index}`)}]);`;
      this.modules.set(GROUP_MODULE + group, [importOf('MEMBERS', RUNTIME), ...imports, entry].join('\n'));
      runtime += `LOADERS.set('${group}', () => import(/* @vite-ignore */ ${emit(GROUP_MODULE + group)}));\n`;
    }
    this.modules.set(RUNTIME, runtime);
  }

  /** Returns the member's place in its group. */
  private enlist(group: string, name: string, from: string): number {
    const members = this.groups.get(group);
    if (!members) throw new Error(`${from} is marked for the group ${group}, which ${RUNTIME} does not list.`);
    return members.push([name, from]) - 1;
  }

  /** Makes a module of what stays in a file, and one beside it for each group that takes some. */
  private divide(file: string, code: string): void {
    const pieces = piecesOf(file, code);
    moveHelpers(pieces);
    const partOf = (group: string): string => file.replace(/\.ts$/, `.${group}$&`);
    const head = [importOf('notLoaded, onDemand', RUNTIME)];
    const parts = new Map<string, Piece[]>();
    for (const piece of pieces) {
      const { node, group, owner, declares } = piece;
      if (!group) continue;
      const standIn = (local: string, name: string, from: string): void =>
        void head.push(
          `${isExport(piece) ? 'export ' : ''}const ${local} = /* @__PURE__ */ onDemand('${group}', ${this.enlist(group, name, from)});`,
        );
      if (node.type === 'ImportDeclaration') {
        const { value: path } = node.source;
        const from = path.startsWith('.') ? resolve(dirname(file), path) : path;
        for (const { local, imported } of importedValues(node))
          standIn(local.name, code.slice(imported.start, imported.end), from);
      } else {
        parts.set(group, [...(parts.get(group) ?? []), piece]);
        if (!owner && isWanted(piece, pieces)) for (const name of declares) standIn(name, name, partOf(group));
      }
    }
    const lent = new Set<string>();
    for (const [group, own] of parts) {
      this.modules.set(partOf(group), writePart(file, code, pieces, own, lent));
      this.enlist(group, '_methods', partOf(group));
    }
    this.modules.set(file, `${head.join(' ')} ${writeRest(code, pieces)}\nexport { ${[...lent]} };`);
  }
}

/** One file for the worker and one for each group, each with all that it imports and that no earlier file has. */
const FILES = [
  // Groups that have nothing else in common share the model and the wording.
  { name: 'engine.worker', test: /engine\.worker\.ts$|scenario\/model\/[\w-]+\.ts$|trace\/wording/ },
  ...Object.keys(GROUPS).map((name) => ({ name, test: (id: string) => id === GROUP_MODULE + name })),
];

/** Vite hands it to the editor's workers too, which it leaves alone. */
export function splitEngine(): Plugin {
  let modules: Map<string, string> | undefined;
  return {
    name: 'split-engine',
    enforce: 'pre',
    // Told that an import does nothing by itself, the bundler leaves a module to the groups that use it.
    options: (options) => ({
      ...options,
      treeshake: { moduleSideEffects: (id) => (FOLDERS.some((folder) => id.startsWith(folder)) ? false : undefined) },
    }),
    buildStart({ input }) {
      if (!Object.values(input).some((id) => id.endsWith('/engine.worker.ts'))) return;
      // With a plain import(), each group would wait a further round trip for a helper of the bundler's.
      const emit = (id: string): string =>
        `import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: 'chunk', id, preserveSignature: 'allow-extension' })}`;
      ({ modules } = new Split(emit));
    },
    resolveId: (id) => (modules?.has(id) ? id : null),
    load: (id) => modules?.get(id),
    resolveFileUrl: ({ relativePath }) => modules && JSON.stringify(`./${relativePath}`),
    outputOptions: (options) => ({ ...options, comments: { annotation: false }, codeSplitting: { groups: FILES } }),
  };
}
