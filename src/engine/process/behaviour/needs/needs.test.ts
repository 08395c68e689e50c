import { describe, expect, it } from 'vitest';
import { readScenario } from '../../../../scenario/read.ts';
import { play as playScenario } from '../../../play.ts';
import { app, deleteAt, get, play, script, textOf } from '../testing/play.ts';

const proxy = { name: 'proxy', image: 'example/proxy:1', ports: [{ containerPort: 5432 }] };
const gated = {
  ...proxy,
  restartPolicy: 'Always',
  startupProbe: { tcpSocket: { port: 5432 }, periodSeconds: 1, failureThreshold: 30 },
};
const needing = (need: object, rest: object = {}) => ({
  containers: { proxy: { startup: '6s' }, app: { needs: [need], ...rest } },
});
const mounts = (mountPath: string) => ({ volumeMounts: [{ name: 'shared', mountPath }] });
const volumes = [{ name: 'shared', emptyDir: {} }];

describe('a declared need', () => {
  const spec = { containers: [proxy, app({ readinessProbe: get('/') })] };

  it('crashes the program until the port is there', () => {
    const { runs, pod } = play(needing({ port: 5432 }), spec);
    expect(runs('app').map(({ exitCode }) => exitCode)).toEqual([1, 1, null]);
    expect(pod.needs).toMatchObject([
      { container: 'app', provider: 'proxy', basis: 'user', violations: [{ when: 'start' }, { when: 'start' }] },
    ]);
  });

  it('delays a program that retries', () => {
    const { runs, readyAt, entries } = play(needing({ port: 5432, without: 'retry' }), spec);
    expect(runs('app')).toHaveLength(1);
    expect(readyAt).toBeGreaterThan(8);
    expect(entries('need-met')).toHaveLength(1);
  });

  it('leaves a program that hangs unready', () => {
    expect(play(needing({ port: 5432, without: 'hang' }), spec).readyAt).toBeUndefined();
  });

  it("is met by a script's wait loop", () => {
    const waiting = app(script('until nc -z localhost 5432; do sleep 1; done; exec ./server', 'example/app:1'));
    expect(play(needing({ port: 5432 }), { containers: [proxy, waiting] }).runs('app')).toHaveLength(1);
  });

  it('is lost while stopping, unless the provider is a native sidecar', () => {
    const scenario = { ...needing({ port: 5432, when: 'stop' }, { shutdown: '5s' }), ...deleteAt('20s') };
    expect(play(scenario, spec).runs('app')[0]!.exitCode).toBe(1);
    const cured = play(scenario, { initContainers: [gated], containers: [app()] });
    expect(cured.stop('app')).toEqual([5, 0]);
    expect(cured.pod.needs[0]!.violations).toEqual([]);
  });

  it('does not crash a program that is stopped together with its provider', () => {
    const { stop } = play({ ...needing({ port: 5432, when: 'running' }, { startup: '8s' }), ...deleteAt('20s') }, spec);
    expect(stop('app')).toEqual([1, 0]);
  });

  it('follows an outage', () => {
    const { life } = play(
      { ...needing({ service: 'db' }), actions: [{ at: '30s', do: 'outage', service: 'db' }] },
      { containers: [app()] },
    );
    expect(life('app')).toEqual([expect.closeTo(29, -0.5), 1]);
  });

  it('waits for a file that another container creates', () => {
    const containers = {
      proxy: { startup: '9s', creates: ['/out/token'] },
      app: { needs: [{ file: '/in/token', without: 'retry' }] },
    };
    const { pod } = play(
      { containers },
      { volumes, containers: [{ ...proxy, ...mounts('/out') }, app(mounts('/in'))] },
    );
    expect(pod.needs).toMatchObject([
      { kind: 'file', provider: 'proxy', violations: [{ to: expect.closeTo(10, -0.5) }] },
    ]);
  });

  it('warns when nothing provides it', () => {
    expect(play(needing({ network: 'nobody' }), spec).trace.warnings[0]?.message).toContain('no container nobody');
  });

  it('gives the same trace whether idle ticks are skipped or not', () => {
    const scenario = {
      ...needing({ port: 5432, without: 'retry' }, { health: { '/': { failsAfter: '30s', failsFor: '7s' } } }),
      ...deleteAt('90s'),
    };
    const read = () => readScenario(textOf(scenario, spec), {}).scenario!;
    expect(playScenario(read(), { skipsIdleTicks: false })).toEqual(playScenario(read()));
  });
});

describe('an inferred need', () => {
  it.each([[{ args: ['--db=localhost:5432'] }], [{ env: [{ name: 'DB_HOST', value: '127.0.0.1' }] }]])(
    'of an unknown program with %j is reported, not enforced',
    (rest) => {
      const { runs, pod } = play({}, { containers: [app(rest), proxy] });
      expect(runs('app')).toHaveLength(1);
      expect(pod.needs).toMatchObject([
        { what: '5432', provider: 'proxy', basis: 'assumed', violations: [{ when: 'start' }] },
      ]);
    },
  );

  it('is violated for good by an init container that waits for a later sidecar', () => {
    const wait = { name: 'wait', ...script('until nc -z 127.0.0.1 5432; do sleep 1; done') };
    const stuck = play({}, { initContainers: [wait, gated], containers: [app()] });
    expect(stuck.pod.needs).toMatchObject([
      { container: 'wait', provider: 'proxy', without: 'retry', basis: 'manifest', violations: [{ to: null }] },
    ]);
    expect(play({}, { initContainers: [gated, wait], containers: [app()] }).readyAt).toBeLessThan(10);
  });

  it('is known for a hook, and for a container that never starts', () => {
    const lifecycle = { postStart: { exec: { command: ['sh', '-c', 'until nc -z localhost 81; do sleep 1; done'] } } };
    const second = { name: 'second', ...script('wget -qO- localhost:5432; httpd -f -p 81') };
    const { pod, runs } = play({}, { containers: [{ ...proxy, lifecycle }, second] });
    expect(runs('second')).toEqual([]);
    expect(pod.needs.map(({ container, provider, violations }) => [container, provider, violations.length])).toEqual([
      ['proxy', 'second', 1],
      ['second', 'proxy', 0],
    ]);
  });

  it("makes a script wait for the result of an unknown Job's work", () => {
    const shipper = { name: 'shipper', ...script('until [ -f /in/done ]; do sleep 1; done'), ...mounts('/in') };
    const { life, phase, pod } = play({}, { volumes, containers: [app(mounts('/out')), shipper] }, { kind: 'Job' });
    expect(life('shipper')[0]).toBeGreaterThanOrEqual(5);
    expect(phase).toBe('Succeeded');
    expect(pod.needs).toMatchObject([{ container: 'shipper', kind: 'file', provider: 'app' }]);
  });

  it('links a volume to the init container that fills it', () => {
    const { pod } = play(
      {},
      { volumes, initContainers: [app({ name: 'fetch', ...mounts('/a') })], containers: [app(mounts('/b'))] },
    );
    expect(pod.needs).toMatchObject([{ container: 'app', kind: 'volume', provider: 'fetch', violations: [] }]);
  });
});
