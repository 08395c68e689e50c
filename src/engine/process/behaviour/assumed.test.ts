import { describe, expect, it } from 'vitest';
import { simulate } from '../../simulate.ts';
import { app, deleteAt, get, play, script, textOf } from './testing/play.ts';

const readinessProbe = get('/ready');

describe('a program that nothing is known about', () => {
  it('starts in 2 s, serves the port of its probe and exits 0 one second after SIGTERM', () => {
    const { runs, stop, fact } = play(deleteAt('20s'), { containers: [app({ readinessProbe })] });
    const { startedAt, signalledAt, process } = runs('app')[0]!;
    expect(process.listeners).toEqual([
      { port: 8080, loopback: false, from: expect.closeTo(startedAt! + 2), to: signalledAt },
    ]);
    expect(stop('app')).toEqual([1, 0]);
    expect(fact('app', 'startup')).toMatchObject({ value: '2s', basis: 'assumed' });
  });

  it('serves the port that a Service targets', () => {
    const service = {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name: 'web' },
      spec: { selector: { a: 'b' }, ports: [{ port: 80, targetPort: 9000 }] },
    };
    const { runs } = play({}, { containers: [app()] }, { metadata: { labels: { a: 'b' } }, others: [service] });
    expect(runs('app')[0]!.process.listeners.map(({ port }) => port)).toEqual([9000]);
  });

  it('fails an exec probe until it has started', () => {
    for (const command of [['grpc_health_probe'], ['cat', '/tmp/healthy']]) {
      const { readyAt, runs } = play(
        {},
        { containers: [app({ readinessProbe: { exec: { command }, periodSeconds: 1 } })] },
      );
      expect(readyAt! - runs('app')[0]!.startedAt!).toBeGreaterThanOrEqual(2);
    }
  });

  it('finishes as the work of a Job, and not as its helper', () => {
    const containers = [
      { name: 'db-proxy', image: 'example/x:1' },
      app(),
      app({ name: 'second' }),
      app({ name: 'cache', ports: [{ containerPort: 1 }] }),
    ];
    const { life } = play({}, { initContainers: [app({ name: 'setup' })], containers }, { kind: 'Job' });
    expect(['setup', 'app', 'second', 'db-proxy', 'cache'].map(life)).toEqual([
      [5, 0],
      [5, 0],
      [5, 0],
      [null, null],
      [null, null],
    ]);
  });

  it('keeps running in a bare Never pod, and says so', () => {
    const { life, fact } = play({}, { restartPolicy: 'Never', containers: [app()] });
    expect(life('app')).toEqual([null, null]);
    expect(fact('app', 'runsFor')?.text).toContain('Outside a Job');
  });

  it.each([
    'setup && ./server',
    './server migrate; ./server',
    './server | tee /tmp/log',
    './server & wait',
    './server; echo over',
    'if true; then exec ./server; fi',
    'start() { ./server; }; start',
    'service server start; tail -f /dev/null',
  ])('serves from the script `%s`', (text) => {
    const { readyAt, runs } = play({}, { containers: [app({ ...script(text, 'example/app:1'), readinessProbe })] });
    expect(readyAt).toBeLessThan(6);
    expect(runs('app')).toHaveLength(1);
  });

  it('succeeds at once in the middle of a script', () => {
    const { life } = play(
      {},
      { restartPolicy: 'Never', containers: [app(script('prepare; echo done', 'example/app:1'))] },
    );
    expect(life('app')).toEqual([0, 0]);
  });

  it('is not the everyday program that its image is named after', () => {
    expect(play({}, { containers: [{ name: 'app', image: 'example/sleep:1' }] }).life('app')).toEqual([null, null]);
  });
});

describe("a user's behaviour", () => {
  it('comes by workload over name over image', () => {
    const { fact } = play(
      {
        images: {
          'example/app': { startup: '1s', shutdown: '1s', cpu: 1, memory: '1Gi' },
          'example/app:1': { startup: '2s', shutdown: '2s', cpu: 2 },
        },
        containers: { app: { startup: '3s', shutdown: '3s' }, 'pod/demo/app': { startup: '4s' } },
      },
      { containers: [app()] },
    );
    expect(['startup', 'shutdown', 'cpu', 'memory'].map((key) => fact('app', key)?.value)).toEqual([
      '4s',
      '3s',
      '2',
      '1Gi',
    ]);
    expect(fact('app', 'startup')?.basis).toBe('user');
  });

  it('can fail twice, then work', () => {
    const attempts = [{ times: 2, runsFor: '1s', exitCode: 3 }];
    const { runs } = play({ containers: { app: { attempts } } }, { containers: [app()] });
    expect(runs('app').map(({ exitCode }) => exitCode)).toEqual([3, 3, null]);
  });

  it.each([{ ignores: ['SIGTERM'] }, { stopSignal: 'SIGQUIT' }])('leaves only SIGKILL with %j', (behaviour) => {
    expect(play({ containers: { app: behaviour }, ...deleteAt('10s') }, { containers: [app()] }).stop('app')).toEqual([
      30, 137,
    ]);
  });

  it('keeps probes from a port on loopback', () => {
    expect(
      play({ containers: { app: { bind: '127.0.0.1' } } }, { containers: [app({ readinessProbe })] }).readyAt,
    ).toBeUndefined();
  });

  it.each([get('/'), { exec: { command: ['true'] } }])('makes the probe %j time out', (probe) => {
    const { pod } = play(
      { containers: { app: { probeLatency: '2s' } } },
      { containers: [app({ readinessProbe: probe })] },
    );
    expect(pod.probes.at(-1)?.failure).toBe('timeout');
  });

  it('fails only the endpoint that follows an outage', () => {
    const scenario = (path: string) => ({
      containers: { app: { health: { [path]: { follows: 'db' } } } },
      actions: [{ at: '20s', do: 'outage', service: 'db', for: '10s' }],
    });
    const spec = {
      containers: [app({ readinessProbe, livenessProbe: get('/live', 8080, { initialDelaySeconds: 3 }) })],
    };
    expect(play(scenario('/live'), spec).runs('app').length).toBeGreaterThan(1);
    const cured = play(scenario('/ready'), spec);
    expect(cured.runs('app')).toHaveLength(1);
    expect(cured.entries('pod-ready')).toHaveLength(2);
  });

  it.each([
    ['sleep 3600', 8],
    ['echo hi', 8],
    ['sleep 10; migrate', 18],
    ['migrate; code=$?; echo over; exit $code', 8],
  ])('ends the script `%s` after %i s', (text, seconds) => {
    const { life } = play(
      { containers: { app: { runsFor: '8s', exitCode: 2 } } },
      { restartPolicy: 'Never', containers: [app(script(text, 'debian'))] },
    );
    expect(life('app')).toEqual([seconds, 2]);
  });

  it.each(['sleep 3600', 'echo ok > /tmp/ready; httpd -f -p 8080 -h /tmp'])(
    'gives the script `%s` a start-up and a shutdown',
    (text) => {
      const containers = { app: { startup: '20s', shutdown: '5s' } };
      const { readyAt, stop } = play(
        { containers, ...deleteAt('40s') },
        { containers: [app({ ...script(text), readinessProbe })] },
      );
      expect(readyAt).toBeGreaterThan(20);
      expect(readyAt).toBeLessThan(24);
      expect(stop('app')).toEqual([5, 0]);
    },
  );

  it('does not carry a signal past a shell that holds PID 1', () => {
    const stopOf = (text: string) =>
      play(
        { containers: { app: { shutdown: '5s' } }, ...deleteAt('10s') },
        { containers: [app(script(text, 'debian'))] },
      ).stop('app');
    expect(stopOf('./server | tee /tmp/log')).toEqual([30, 137]);
    expect(stopOf('exec ./server')).toEqual([5, 0]);
  });

  it('is refused with a health key that nothing would ask for', () => {
    const { errors } = simulate(textOf({ containers: { app: { health: { healthz: {} } } } }, { containers: [app()] }));
    expect(errors[0]?.message).toContain('a path such as /healthz');
  });

  it('can take the shell away', () => {
    const lifecycle = { preStop: { exec: { command: ['sh', '-c', 'sleep 9'] } } };
    const { pod } = play(
      { containers: { app: { shell: 'none' } }, ...deleteAt('10s') },
      { containers: [app({ lifecycle })] },
    );
    expect(pod.hooks[0]?.outcome).toBe('failed');
  });
});
