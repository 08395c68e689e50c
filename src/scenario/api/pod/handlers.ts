import type { Container, Handler, PodSpec, Probe, ProbeType } from '../../model/pod.ts';
import { type Features, GATES } from '../../versions.ts';
import type { Field } from '../field.ts';
import { checkName, checkPort } from '../names.ts';

const HANDLER_TYPES = ['exec', 'httpGet', 'tcpSocket', 'grpc', 'sleep'] as const;

const LINUX_SIGNALS = [
  ...`ABRT ALRM BUS CHLD CLD CONT FPE HUP ILL INT IO IOT KILL PIPE POLL PROF PWR QUIT RTMAX RTMIN SEGV STKFLT STOP SYS TERM
    TRAP TSTP TTIN TTOU URG USR1 USR2 VTALRM WINCH XCPU XFSZ`.split(/\s+/),
  ...Array.from({ length: 14 }, (_, index) => `RTMAX-${index + 1}`),
  ...Array.from({ length: 15 }, (_, index) => `RTMIN+${index + 1}`),
]
  .map((name) => `SIG${name}`)
  .sort();

export function checkProbe(probe: Probe, type: ProbeType, field: Field): void {
  checkHandler(probe, field);
  field.nonNegative(
    probe,
    'initialDelaySeconds',
    'timeoutSeconds',
    'periodSeconds',
    'successThreshold',
    'failureThreshold',
  );
  const grace = probe.terminationGracePeriodSeconds;
  const graceField = field.at('terminationGracePeriodSeconds');
  if (grace !== undefined && grace <= 0) graceField.invalid(grace, 'must be greater than 0');
  if (type === 'readiness') {
    if (grace !== undefined) graceField.invalid(grace, 'must not be set for readinessProbes');
  } else if (probe.successThreshold !== 1) field.at('successThreshold').invalid(probe.successThreshold, 'must be 1');
}

export function checkLifecycle({ lifecycle = {} }: Container, spec: PodSpec, field: Field, features: Features): void {
  for (const type of ['postStart', 'preStop'] as const) {
    const hook = lifecycle[type];
    if (hook && checkHandler(hook, field.at(type)) === 'sleep') {
      checkSleep(hook.sleep?.seconds ?? 0, spec.terminationGracePeriodSeconds, field.at(type, 'sleep'), features);
    }
  }
  if (lifecycle.stopSignal === undefined) return;
  const signalField = field.at('stopSignal');
  if (!spec.os) signalField.forbidden('may not be set for containers with empty `spec.os.name`');
  else signalField.oneOf(lifecycle.stopSignal, spec.os.name === 'windows' ? ['SIGKILL', 'SIGTERM'] : LINUX_SIGNALS);
}

/** Returns the type of the handler that counts. */
function checkHandler(handler: Handler, field: Field): keyof Handler | undefined {
  const [type, ...extra] = HANDLER_TYPES.filter((name) => handler[name]);
  if (!type) field.required('must specify a handler type');
  else if (type === 'exec') {
    if (!handler.exec?.command.length) field.at('exec', 'command').required();
  } else if (type !== 'sleep') checkPort(handler[type]?.port ?? 0, field.at(type, 'port'));
  if (type === 'httpGet') field.at(type, 'scheme').oneOf(handler.httpGet?.scheme, ['HTTP', 'HTTPS']);
  for (const { name } of handler.httpGet?.httpHeaders ?? [])
    checkName(name, 'header', field.at('httpGet', 'httpHeaders'));
  for (const name of extra) field.at(name).forbidden('may not specify more than 1 handler type');
  return type;
}

/** The message says "less than", but a sleep as long as the grace period is accepted. */
function checkSleep(seconds: number, grace: number, field: Field, features: Features): void {
  const zeroAllowed = features.has('PodLifecycleSleepActionAllowZero');
  if (seconds >= (zeroAllowed ? 0 : 1) && seconds <= grace) return;
  const rule = `must be ${zeroAllowed ? 'non-negative' : 'greater than 0'} and less than terminationGracePeriodSeconds (${grace})`;
  const hint = '. Enable AllowPodLifecycleSleepActionZeroValue feature gate for zero sleep.';
  field.invalid(
    seconds,
    !zeroAllowed && features.minor >= GATES.PodLifecycleSleepActionAllowZero.since ? rule + hint : rule,
  );
}
