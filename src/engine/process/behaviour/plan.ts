import type { Behaviour } from '../../../scenario/format/behaviour.ts';
import { imageKeys, repositoryOf } from '../../../scenario/image-name.ts';
import { PROBE_TYPES, probeOf } from '../../../scenario/model/containers.ts';
import type { Container } from '../../../scenario/model/pod.ts';
import type { Scenario } from '../../../scenario/model/scenario.ts';
import { pathTo, type SourcePath } from '../../../scenario/model/source.ts';
import type { Plain } from '../../../scenario/plain.ts';
import { parseQuantity } from '../../../scenario/quantity.ts';
import type { Usage } from '../contract.ts';
import { baseName, normalizePath } from '../files/paths.ts';
import { expandReferences } from '../kernel/environment.ts';
import type { Image, Kernel, Program } from '../kernel/kernel.ts';
import { assumedProgram, everydayProgram } from '../kernel/lookup.ts';
import { isApplet } from '../kernel/program-names.ts';
import { type Base, IMAGE_PROFILES, type ImageProfile, PROCPS } from './profiles/images.ts';
import type { Invocation, ProgramProfile, SidecarProfiles } from './profiles/profile.ts';
import { profileNamed } from './profiles/programs.ts'; // on demand: profiles
import { asWritten, type Role, roleOf } from './role.ts';
import { execCommands, mountedFiles, type Occasion, writtenVariables } from './script/sources.ts';
import { listenedPort, PLAIN_COMMAND, type Step, stepsOf, trapStepsOf } from './script/steps.ts';

/** What the user has said about a container, and where each key stands in the text. */
export interface UserBehaviour {
  values: Behaviour;
  paths: Partial<Record<keyof Behaviour, SourcePath>>;
}

/**
 * Key by key, `deployment/web/app` comes over `app`, that over the image, and that over the image without its tag.
 * With an `attempt`, counted from 0, its entry of `attempts` comes over all of them.
 */
export function behaviourOf(
  { settings, settingsPath }: Scenario,
  workload: string,
  { name, image }: Pick<Container, 'name' | 'image'>,
  attempt?: number,
): UserBehaviour {
  const user: UserBehaviour = { values: {}, paths: {} };
  if (!settingsPath) return user;
  const add = (layer: object, path: SourcePath): void => {
    for (const key of Object.keys(layer) as (keyof Behaviour | 'pull' | 'times')[]) {
      const value = (layer as Plain)[key];
      if (value === undefined || key === 'pull' || key === 'times') continue;
      (user.values as Plain)[key] = value;
      user.paths[key] = pathTo(path, key);
    }
  };
  const addFrom = (list: 'images' | 'containers', key: string): void => {
    const written = settings[list];
    if (written && Object.hasOwn(written, key)) add(written[key] ?? {}, pathTo(settingsPath, list, key));
  };
  if (settings.images) for (const key of imageKeys(image)) addFrom('images', key);
  addFrom('containers', name);
  addFrom('containers', `${workload}/${name}`);
  let left = attempt ?? Infinity;
  const index = user.values.attempts?.findIndex(({ times = 1 }) => (left -= times) < 0) ?? -1;
  const differences = user.values.attempts?.[index];
  if (differences) add(differences, pathTo(user.paths.attempts ?? settingsPath, index));
  return user;
}

/** Whether the user has said how long the program takes to start. */
export function describesStartup({ startup, startupCpu }: Behaviour): boolean {
  return startup !== undefined || startupCpu !== undefined;
}

/** Whether the user has set one of the keys, for any attempt. `startupCpu` counts as `startup`. */
function setsAny({ values }: UserBehaviour, ...keys: (keyof Behaviour)[]): boolean {
  return [values, ...(values.attempts ?? [])].some((layer: Behaviour) =>
    keys.some((key) => (key === 'startup' ? describesStartup(layer) : layer[key] !== undefined)),
  );
}

type Shell = NonNullable<Behaviour['shell']>;

interface ResolvedImage {
  image: Image;
  imageProfile: ImageProfile | undefined;
  /** Whether it is the profile's own image, and not another of that name. */
  isOfficial: boolean;
  shell: Shell;
  /** The name given to the program of an image whose command is not known. */
  unknownEntrypoint: string | null;
}

const SHELLS: Record<Base, Shell> = { busybox: 'busybox', alpine: 'busybox', debian: 'dash', distroless: 'none' };
const CONTENTS: Record<Shell, Pick<Image, 'shell' | 'tools'>> = {
  busybox: { shell: 'ash', tools: 'busybox' },
  dash: { shell: 'dash', tools: 'gnu' },
  bash: { shell: 'bash', tools: 'gnu' },
  none: { shell: null, tools: null },
};
/** These start as root, though some then change their user. */
const DOCKER_LIBRARY =
  /^(busybox|alpine|bash|debian|ubuntu|nginx|redis|postgres|mysql|httpd|php|wordpress|node|python|eclipse-temurin)$/;
const NOT_IN_DEBIAN = [...PROCPS, 'curl', 'wget', 'nc', 'killall', 'nslookup'];
const ALPINE_FILES = Object.fromEntries(
  'etc/os-release etc/alpine-release lib/ media/ mnt/ opt/ run/ sbin/ srv/ usr/lib/ usr/local/bin/ usr/share/ var/cache/ var/lib/ var/tmp/'
    .split(' ')
    .map((path) => [`/${path}`, '']),
);
/** Arguments that begin with one of these are the whole command, whatever the image's entrypoint. */
const COMMAND = /^(\S*\/)?((ba|da|a)?sh|sleep|tail|kubectl)$/;
/** Default commands that wait for input, and so exit at once. */
const PROMPT = /^(\S*\/)?((ba)?sh|node|python3)$/;

function baseOf(profile: ImageProfile | undefined, tag: string): Base {
  if (profile?.base === 'busybox') return 'busybox';
  if (tag.includes('alpine')) return 'alpine';
  if (tag.includes('distroless')) return 'distroless';
  if (profile?.base !== 'distroless') return profile?.base ?? 'debian';
  if (tag.includes('debug')) return profile.cmd ? 'debian' : 'alpine';
  return /buster|bullseye|bookworm/.test(tag) ? 'debian' : 'distroless';
}

/** Null when the image's own command is not known. */
function commandOf(
  container: Container,
  profile: ImageProfile | undefined,
  user: UserBehaviour,
): Pick<Image, 'entrypoint' | 'cmd'> | null {
  const [first = ''] = container.args ?? [];
  if (container.command?.length || COMMAND.test(first)) return { entrypoint: [], cmd: [] };
  if (profile?.entrypoint) return { entrypoint: [profile.entrypoint], cmd: [] };
  // Many makers publish one. They differ in their base, but not in their entrypoint.
  if (first && baseName(repositoryOf(container.image)) === 'kubectl') return { entrypoint: ['kubectl'], cmd: [] };
  if (!profile?.cmd) return null;
  // A base image alone runs a prompt that exits at once, which is not the program that the user describes.
  if (
    !first &&
    PROMPT.test(profile.cmd[0] ?? '') &&
    setsAny(user, 'startup', 'shutdown', 'ports', 'runsFor', 'exitCode')
  )
    return null;
  return { entrypoint: /^-|^https?:|\.(conf|[cm]?js)$/.test(first) ? profile.cmd.slice(0, 1) : [], cmd: profile.cmd };
}

/** What a container's image holds. `script` is all the shell text that the container runs. */
function resolveImage(container: Container, user: UserBehaviour, script: string): ResolvedImage {
  const repository = repositoryOf(container.image);
  const tag = container.image.slice(repository.length);
  const profile = IMAGE_PROFILES.find((one) => one.name.test(`/${repository}`) && (one.tag?.test(tag) ?? true));
  const isOfficial =
    profile !== undefined && (profile.publisher ?? /^(.*library\/|docker\.io\/)?[^/]+$/).test(repository);
  const base = baseOf(profile, tag);
  const shell = user.values.shell ?? (profile?.shell && base === 'debian' ? profile.shell : SHELLS[base]);
  const installs = /\b(apk|apt(-get)?|yum|(micro)?dnf)\s/.test(script);
  const command = commandOf(container, profile, user);
  const unknownEntrypoint = command ? null : container.name;
  const programs: Record<string, Program | null> = {};
  const image: Image = {
    shell: CONTENTS[shell].shell,
    tools: CONTENTS[shell].tools,
    entrypoint: command?.entrypoint ?? [container.name],
    cmd: command?.cmd ?? [],
    isShellAssumed: !profile && !user.values.shell,
    hasBash:
      shell === 'busybox' ? !user.values.shell && (!profile || installs || profile.hasBash === true) : shell !== 'none',
    isComplete: base === 'busybox' || (isOfficial && baseName(repository) === 'alpine' && !installs),
    hasKnownVariables: base === 'busybox' || (isOfficial && /^(alpine|bash|debian|ubuntu)$/.test(baseName(repository))),
    runsAsRoot: isOfficial && DOCKER_LIBRARY.test(baseName(repository)),
    stopSignal: user.values.stopSignal ?? profile?.stopSignal ?? 'SIGTERM',
    files: { ...(base === 'alpine' && ALPINE_FILES), ...profile?.files },
    programs,
  };
  const added = [...(profile?.adds ?? []), ...((!/slim|alpine/.test(tag) && profile?.fullTagsAdd) || [])];
  if (isOfficial && base === 'debian' && !installs)
    for (const tool of NOT_IN_DEBIAN) if (!added.includes(tool)) programs[tool] = null;
  for (const tool of added) {
    const program = everydayProgram({ ...image, ...CONTENTS.dash }, tool);
    if (program) programs[tool] = program;
  }
  // These must not be taken for everyday programs of the same name.
  for (const name of [...Object.keys(profile?.programs ?? {}), ...(unknownEntrypoint ? [unknownEntrypoint] : [])])
    programs[name] = assumedProgram(name);
  return { image, imageProfile: profile, isOfficial, shell, unknownEntrypoint };
}

interface ScriptedContainer extends ResolvedImage {
  container: Container;
  user: UserBehaviour;
  role: Role;
  steps: Step[];
  mains: Step[];
}

/** The shell's own commands, and tools that are never what a container is there for. */
const NEVER_MAIN =
  /^([:.]|alias|break|builtin|cd|command|continue|declare|disown|eval|exec|exit|export|getopts|hash|jobs|let|local|mapfile|popd|pushd|read|readarray|readonly|return|set|shift|shopt|source|trap|type|typeset|ulimit|umask|unset|wait|apk|apt|apt-get|yum|dnf|jq|yq|envsubst|curl|dig)$/;
/** BusyBox's daemons, and its ways to run another program that the shell does not follow. */
const DAEMON =
  /^(su|chroot|nsenter|flock|chpst|setpriv|taskset|crond|syslogd|klogd|inetd|ntpd|dnsd|telnetd|udhcpd|runsvdir|tcpsvd)$/;
/** Commands that keep a script going by themselves. */
const BLOCKING = /^(sleep|tail|httpd|nc|watch)$/;

function isOpaque({ image, unknownEntrypoint }: ScriptedContainer, { name }: Step): boolean {
  if (name === unknownEntrypoint) return true;
  if (NEVER_MAIN.test(name) || everydayProgram(image, name) !== undefined) return false;
  return isApplet(name) ? DAEMON.test(name) : true;
}

function namesPorts({ container }: ScriptedContainer): boolean {
  return (
    Boolean(container.ports?.length) ||
    PROBE_TYPES.some((type) => probeOf(container, type) && !probeOf(container, type)?.exec)
  );
}

/** Whether a script without a main program is taken to serve all the same, as after `service x start; tail -f log`. */
function hasHiddenServer(plan: ScriptedContainer): boolean {
  const { mains, steps, role, user, image } = plan;
  if (mains.length > 0 || steps.some(listenedPort)) return false;
  if (setsAny(user, 'startup')) return true;
  return (
    !role.isTask &&
    !image.isComplete &&
    namesPorts(plan) &&
    steps.some((step) => !step.isCondition && isOpaque(plan, step))
  );
}

/** Whether the manifest or the user says that the container does more than its script shows. */
function isExpected(plan: ScriptedContainer, later: Step[]): boolean {
  if (setsAny(plan.user, 'runsFor', 'exitCode', 'startup', 'shutdown', 'ports', 'needs')) return true;
  return plan.role.isTask
    ? later.some(({ name, args }) => /quit|shutdown|kill/.test([name, ...args].join(' ')))
    : namesPorts(plan);
}

/**
 * Picks the commands that are the container's program: a known server, or an unknown program that the script ends
 * with. One from the middle is picked only when nothing else could do what is expected of the container.
 */
function mainSteps(plan: ScriptedContainer, describe: (step: Step) => ProgramProfile | Program | undefined): Step[] {
  const { steps } = plan;
  const unknown: Step[] = [];
  // In `server & setup; wait`, the script waits for what it has put in the background.
  const endsInWait = steps.findLast(({ name }) => name !== 'exit')?.name === 'wait';
  const hasJob = endsInWait && steps.some((step) => step.isBackground && isOpaque(plan, step));
  const mains = steps.filter((step) => {
    const profile = describe(step);
    if (profile !== undefined || step.isCondition || !isOpaque(plan, step)) return typeof profile === 'object';
    unknown.push(step);
    return step.isLast && (step.isBackground || !hasJob);
  });
  if (mains.length > 0) return mains;
  const background = unknown.findLast(({ isBackground }) => isBackground);
  if (background) return [background];
  const candidate = unknown.at(-1);
  if (!candidate) return [];
  const later = steps.slice(steps.indexOf(candidate) + 1);
  const isKeptGoing = candidate.isInLoop || later.some(({ name }) => BLOCKING.test(name));
  return !isKeptGoing && isExpected(plan, later) ? [candidate] : [];
}

/** All that can be told about a container before it runs. The pods of one template share it. */
export interface ContainerPlan extends ResolvedImage {
  container: Container;
  user: UserBehaviour;
  role: Role;
  env: ReadonlyMap<string, string>;
  /** The commands that its command line leads to. */
  steps: Step[];
  /** The commands of its script's traps. */
  trapSteps: Step[];
  /** The commands of its hooks and probes. */
  execSteps: (Step & { occasion: Occasion })[];
  /** The steps that run the program which the container is there for; none when its script is all there is. */
  mains: Step[];
  /** Whether something that its script does not show is taken to serve its ports. */
  hasHiddenServer: boolean;
  /** The profile of the last of `mains`. */
  profile: ProgramProfile | undefined;
  /** The ports that the manifest leads one to expect of it. See `assignPorts`. */
  ports: number[];
  /** Its requests as they are written, so that they do not follow an autoscaler. */
  assumedUsage: Usage;
  sidecars: SidecarProfiles;
  readFile: Invocation['readFile'];
}

/** What is known of one call of a program in this container. */
export function profileOfCall(
  kernel: Kernel,
  plan: ContainerPlan,
  { name, args, isLast, isMain }: Pick<Step, 'name' | 'args' | 'isLast'> & { isMain: boolean },
  caller: Pick<ContainerPlan, 'env'> = plan,
): ProgramProfile | Program | undefined {
  const { container, imageProfile, unknownEntrypoint, role, sidecars, shell, readFile } = plan;
  if (name === unknownEntrypoint) return undefined;
  const isConfigured = container.volumeMounts?.some(({ mountPath }) =>
    /^\/((usr\/local\/)?etc|docker-entrypoint)/.test(mountPath),
  );
  const isStock =
    plan.isOfficial && plan.steps.length === 1 && !isConfigured && !setsAny(plan.user, 'startup', 'ports', 'health');
  const invocation = {
    args,
    env: caller.env,
    annotations: kernel.pod.metadata.annotations,
    container,
    shell,
    readFile,
    isMain,
    isTask: role.isTask,
    isStock,
    isFollowed: !isLast,
  };
  const [server = name, ...defaults] = imageProfile?.cmd ?? [];
  if (!/^(docker-)?entrypoint\.sh$/.test(name)) return profileNamed(name, sidecars, imageProfile?.programs)(invocation);
  // An image's entrypoint script ends by running the image's server.
  return profileNamed(server, sidecars)({ ...invocation, args: args.length > 0 ? args : defaults });
}

export function planContainer(kernel: Kernel, container: Container, sidecars: SidecarProfiles): ContainerPlan {
  const user = behaviourOf(kernel.context.scenario, kernel.pod.workload, container);
  const env = writtenVariables(kernel, container);
  const files = mountedFiles(kernel, container);
  const readFile = (path: string): string | undefined => files.get(normalizePath(path, container.workingDir));
  const commands = execCommands(container);
  const written = [...(container.command ?? []), ...(container.args ?? [])].map((word) => expandReferences(word, env));
  const resolved = resolveImage(
    container,
    user,
    [...written, ...commands.flatMap(([, words]) => words), ...files.values()].join(' '),
  );
  const { image, imageProfile, isOfficial, shell, unknownEntrypoint } = resolved;
  const argv = [...image.entrypoint, ...(written.length > 0 ? written : image.cmd)];
  const { requests } = (asWritten(kernel, container.name) ?? container).resources ?? {};
  const plan: ContainerPlan = {
    image,
    imageProfile,
    isOfficial,
    shell,
    unknownEntrypoint,
    container,
    user,
    role: roleOf(kernel, container),
    env,
    steps: unknownEntrypoint
      ? [{ name: unknownEntrypoint, args: written, outputs: [], ...PLAIN_COMMAND }]
      : stepsOf(argv, env, readFile, kernel.userland),
    trapSteps: unknownEntrypoint ? [] : trapStepsOf(argv, env, readFile, kernel.userland),
    execSteps: commands.flatMap(([occasion, words]) =>
      stepsOf(words, env, readFile, kernel.userland).map((step) => ({ ...step, occasion })),
    ),
    sidecars,
    readFile,
    mains: [],
    hasHiddenServer: false,
    profile: undefined,
    ports: [],
    assumedUsage: { cpu: parseQuantity(requests?.cpu ?? '10m'), memory: parseQuantity(requests?.memory ?? '32Mi') },
  };
  plan.mains = mainSteps(plan, (step) => profileOfCall(kernel, plan, { ...step, isMain: false }));
  plan.hasHiddenServer = hasHiddenServer(plan);
  const main = plan.mains.at(-1);
  const profile = main && profileOfCall(kernel, plan, { ...main, isMain: true });
  if (typeof profile === 'object') plan.profile = profile;
  if (!plan.imageProfile && !user.values.stopSignal && plan.steps.length === 1)
    image.stopSignal = plan.profile?.usualStopSignal ?? image.stopSignal;
  return plan;
}
