import { parseDuration } from '../../scenario/duration.ts';
import type { Handler } from '../../scenario/model/pod.ts';
import { handledSignals } from '../findings/detectors/signals.ts';
import type { Subject } from '../findings/subject.ts';
import { type Edit, inTurn, type Prescriber, roundUp, secondsSlept, setField, setPodField } from './remedy.ts';
import { editScript } from './scripts.ts';

/** Seconds to spare, on top of what is known to be needed. */
const SPARE = 5;

function lengthOf({ sleep, exec }: Handler = {}): number {
  return sleep?.seconds ?? secondsSlept(exec?.command.join(' ') ?? '');
}

function shutdownOf(subject: Subject): number {
  const fact = subject.fact('shutdown');
  return fact ? parseDuration(fact.value) / 1000 : secondsSlept(/\btrap +(['"]).*?\1/s.exec(subject.script)?.[0] ?? '');
}

/** Never shortens it. */
function graceOfAtLeast(subject: Subject, seconds: number): Edit {
  const isEnough = seconds <= subject.pod.spec.terminationGracePeriodSeconds;
  return isEnough ? inTurn() : setPodField(subject, 'terminationGracePeriodSeconds', seconds);
}

export const delayStop: Prescriber = (subject, { entry }) => {
  const { spec, trace, pod } = subject;
  const { preStop } = spec.lifecycle ?? {};
  const seconds = roundUp(Number(trace.entries[entry ?? -1]?.data?.lag) + 2);
  const grace = roundUp(seconds + shutdownOf(subject) + SPARE);
  const line = preStop?.exec?.command.join(' ') ?? '';
  const script = /^\S*sh -c /.test(line) ? preStop?.exec?.command[2] : /^[\w ./:=-]+$/.test(line) ? line : undefined;
  const isOnlySleep = !preStop || preStop.sleep !== undefined || /^(\S*\/)?sleep \S+$/.test(script ?? '');
  const handlers = isOnlySleep
    ? [{ sleep: { seconds } }, { exec: { command: ['sleep', String(seconds)] } }]
    : script
      ? [{ exec: { command: ['sh', '-c', `sleep ${seconds}; ${script}`] } }]
      : [];
  const longer = grace > pod.spec.terminationGracePeriodSeconds ? `, with ${grace} s of grace` : '';
  return [
    handlers.map((handler) => ({
      title: `Sleep ${seconds} s in preStop${longer}`,
      edit: inTurn(setField(subject, ['lifecycle', 'preStop'], handler), graceOfAtLeast(subject, grace)),
    })),
  ];
};

export const extendGrace: Prescriber = (subject) => {
  const known = lengthOf(subject.spec.lifecycle?.preStop) + shutdownOf(subject);
  const needed = roundUp(Math.max(known, subject.pod.spec.terminationGracePeriodSeconds) + SPARE);
  return [
    [needed, 2 * needed, 4 * needed].map((grace) => ({
      title: `Raise the grace period to ${grace} s`,
      edit: graceOfAtLeast(subject, grace),
    })),
  ];
};

export const replaceHookProgram: Prescriber = (subject, { detail: { hook = 'preStop' } }) => {
  const command = subject.spec.lifecycle?.[hook]?.exec?.command ?? [];
  const seconds = /^(?:\S*sh -c )?\S*sleep (\d+)s?\s*$/.exec(command.join(' '))?.[1];
  const sleep = setField(subject, ['lifecycle', hook], { sleep: { seconds: Number(seconds) } });
  const shell = setField(subject, ['lifecycle', hook, 'exec', 'command', 0], 'sh');
  return [
    [
      ...(seconds ? [{ title: 'Use the built-in sleep action', edit: sleep }] : []),
      ...(command[0]?.endsWith('bash') ? [{ title: 'Run the hook with sh', edit: shell }] : []),
    ],
  ];
};

export const removePreStop: Prescriber = (subject) => {
  const isAlone = Object.keys(subject.spec.lifecycle ?? {}).length === 1;
  const edit = setField(subject, isAlone ? ['lifecycle'] : ['lifecycle', 'preStop'], undefined);
  return [[{ title: `Remove the preStop hook of ${subject.name}`, edit }]];
};

export const matchStopSignal: Prescriber = (subject) => {
  const { spec, runs, pod } = subject;
  const sent = runs.findLast(({ stop }) => stop?.signal)?.stop?.signal ?? 'SIGTERM';
  const [wanted = 'SIGTERM'] = handledSignals(subject);
  const name = (signal: string): string => signal.replace(/^SIG/, '');
  const trapToo = editScript(subject, (script) =>
    script.replace(new RegExp(`(\\btrap .*? (?:SIG)?${name(wanted)})\\b`), `$1 ${name(sent)}`),
  );
  const setSignal = inTurn(
    setField(subject, ['lifecycle', 'stopSignal'], wanted),
    pod.spec.os ? inTurn() : setPodField(subject, 'os', { name: 'linux' }),
  );
  const sendInHook = setField(subject, ['lifecycle', 'preStop'], {
    exec: { command: ['sh', '-c', `kill -${name(wanted)} 1`] },
  });
  return [
    [
      { title: `Trap ${sent} too`, edit: trapToo },
      { title: `Set stopSignal to ${wanted}`, edit: setSignal },
      ...(spec.lifecycle?.preStop ? [] : [{ title: `Send ${wanted} from a preStop hook`, edit: sendInHook }]),
    ],
  ];
};
