import { readScenario } from '../../../scenario/read.ts';
import { play } from '../../play.ts';

export const IMAGES = { ash: 'busybox:1.35', dash: 'debian:12', bash: 'debian:12' };

interface Extras {
  shell?: keyof typeof IMAGES;
  container?: object;
  others?: object[];
  spec?: object;
  scenario?: object;
  objects?: object[];
  skipsIdleTicks?: boolean;
}

/** A container that runs a script as written, safe from Kubernetes' own `$$`. */
export function scripted(name: string, script: string, shell: keyof typeof IMAGES = 'ash') {
  return {
    name,
    image: IMAGES[shell],
    command: [shell === 'bash' ? 'bash' : 'sh', '-c', script.replaceAll('$', '$$$$')],
  };
}

/** Plays a pod whose first container, `app`, runs the script. */
export function runScript(script: string, extras: Extras = {}) {
  const { shell, container, others = [], spec, scenario, objects = [], skipsIdleTicks = true } = extras;
  const containers = [{ ...scripted('app', script, shell), ...container }, ...others];
  const text = [
    { apiVersion: 'podscope/v1', kind: 'Scenario', duration: '2m', actions: [], ...scenario },
    {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'demo' },
      spec: { restartPolicy: 'Never', containers, ...spec },
    },
    ...objects,
  ]
    .map((document) => JSON.stringify(document))
    .join('\n---\n');
  const read = readScenario(text, {});
  if (!read.scenario) throw new Error(read.errors[0]?.message);
  const trace = play(read.scenario, { skipsIdleTicks });
  const pod = trace.pods[0]!;
  const run = pod.runs.findLast(({ container }) => container === 'app')!;
  return {
    trace,
    pod,
    run,
    lines: run.logs.map(({ line }) => line),
    took: Math.round((run.finishedAt! - run.startedAt) * 1000) / 1000,
    facts: pod.containers.find(({ name }) => name === 'app')!.facts,
    entries: (rule: string) => trace.entries.filter((entry) => entry.rule === rule),
  };
}
