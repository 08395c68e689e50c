// The page's worker fetches the groups of the engine's code as texts need them; scripts/split-engine.ts makes the groups.
// The engine stays synchronous: the first use of a group that has not arrived ends the run, which is then played again.

const SCRIPT = /\b(ba)?sh["']?(,|\s+-)|\.sh\b/;
const SERVICE = /kind"?: "?Service\b/;
const SIDECAR = /inject|gcsfuse|cloud-sql/;

/**
 * The groups, each with the signs in a text that it is needed. Signs only save round trips, since groups are otherwise
 * found one by one. A module that two groups import goes to the earlier, which the later then brings along.
 */
export const GROUPS: Record<string, RegExp[]> = {
  /** Known programs, and their files. */
  profiles: [/\b(command|args|volumeMounts|(liveness|readiness|startup)Probe)"?:/, SIDECAR],
  probes: [/Probe"?:|lifecycle"?:/, SERVICE, SIDECAR],
  shell: [SCRIPT],
  utilities: [/\b(awk|cat|cp|date|grep|p?kill|ls|mkdir|rm|sed|tail|tee|touch) /],
  /** What containers need of each other and of other hosts. */
  calls: [/\b(needs|follows):|localhost|127\.0\.0\.1/, SERVICE, SIDECAR],
  clients: [/\b(curl|httpd|nc|nslookup|wget) /],
  updates: [/\btemplate"?:|^actions:/m],
  workloads: [/\btemplate"?:/],
  jobs: [/kind"?: "?(Cron)?Job/],
  services: [/^traffic:/m, SERVICE],
  /** The Scenario document, and the behaviours that only it can state. */
  settings: [/kind"?: "?Scenario/],
  actions: [/^actions:/m],
  /** Choosing among nodes, their failures, and eviction. */
  nodes: [/^nodes:|kind"?: "?(Node|VerticalPodAutoscaler)\b|\bdo: (drain|evict|pressure|reboot)/m],
  installer: [/helm\.sh\/hook|argoproj\.io\/(hook|sync-wave)/],
  injectors: [SIDECAR],
  fleets: [/kind"?: "?(CloneSet|SidecarSet|VerticalPodAutoscaler)/],
  proposals: [/^proposals:/m],
  drills: [/^drill:/m],
  /** The wording of errors, and the repair of bad pastes. */
  mistakes: [],
  hashes: [],
  regex: [],
  /** The parser for YAML that is wrong or unusual. */
  yaml: [/[\t\r]|: &\w/],
};

/** By group. The build fills it. */
export const LOADERS = new Map<string, () => Promise<unknown>>();
/** The functions, classes and objects of each group that has arrived. A group enters itself. */
export const MEMBERS = new Map<string, unknown[]>();

/** The groups that the present run has asked for in vain. A `catch` on the way out cannot hide them. */
const missed = new Set<string>();

export function notLoaded(group: string): never {
  if (!MEMBERS.has(group)) missed.add(group);
  throw new Error(`The part of the engine called ${group} was used before it had been loaded.`);
}

/** A stand-in for a member of a group, which must be a function, a class or an object. */
export function onDemand(group: string, index: number): unknown {
  let member: (CallableFunction & NewableFunction) | undefined;
  const real = (): CallableFunction & NewableFunction =>
    (member ??= (MEMBERS.get(group) ?? notLoaded(group))[index] as CallableFunction & NewableFunction);
  return new Proxy(function () {}.bind(null), {
    get: (_, key) => Reflect.get(real(), key),
    has: (_, key) => key in real(),
    ownKeys: () => Reflect.ownKeys(real()),
    getOwnPropertyDescriptor(_, key) {
      const found = Reflect.getOwnPropertyDescriptor(real(), key);
      return found && { ...found, configurable: true };
    },
    apply: (_, self, args) => Reflect.apply(real(), self, args),
    construct: (_, args) => Reflect.construct(real(), args),
  });
}

/** Replaces the stand-ins in a class with the methods that have arrived. */
export function addMethods(owner: { prototype: object }, arrived: { prototype: object }): void {
  const { constructor, ...methods } = Object.getOwnPropertyDescriptors(arrived.prototype);
  Object.defineProperties(owner.prototype, methods);
}

async function load(groups: Iterable<string>): Promise<void> {
  await Promise.all([...groups].map((group) => MEMBERS.has(group) || LOADERS.get(group)?.()));
}

/** Runs `play`, again after loading each group that the text turns out to need. It must have no effects but its result. */
export async function withModules<Result>(text: string, play: () => Result): Promise<Result> {
  await load(Object.keys(GROUPS).filter((group) => GROUPS[group]?.some((sign) => sign.test(text))));
  for (;;) {
    missed.clear();
    try {
      const result = play();
      if (missed.size === 0) return result;
    } catch (error) {
      if (missed.size === 0) throw error;
    }
    await load(missed);
  }
}

/** For work that cannot be begun again. */
export function loadEverything(): Promise<void> {
  return load(LOADERS.keys());
}
