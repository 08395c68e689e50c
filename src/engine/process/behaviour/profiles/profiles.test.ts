import { describe, expect, it } from 'vitest';
import { app, deleteAt, get, play, script } from '../testing/play.ts';

const exec = (...command: string[]) => ({ exec: { command } });

describe('nginx', () => {
  const nginx = (rest: object) => ({ containers: [app({ image: 'nginx:1.27', ...rest })] });

  it('is stopped with SIGQUIT', () => {
    const { runs, stop } = play(deleteAt('10s'), nginx({}));
    expect(runs('app')[0]!.stop?.signal).toBe('SIGQUIT');
    expect(stop('app')).toEqual([0, 0]);
  });

  it('serves only its files until it is configured', () => {
    expect(play({}, nginx({ readinessProbe: get('/', 80) })).readyAt).toBeLessThan(4);
    expect(play({}, nginx({ readinessProbe: get('/healthz', 80) })).pod.probes.at(-1)?.message).toContain('404');
    const configured = nginx({
      readinessProbe: get('/healthz'),
      volumeMounts: [{ name: 'conf', mountPath: '/etc/nginx' }],
    });
    expect(play({}, { ...configured, volumes: [{ name: 'conf', configMap: { name: 'conf' } }] }).readyAt).toBeLessThan(
      4,
    );
  });

  it("quits on the tutorial's preStop hook", () => {
    const preStop = exec('/bin/sh', '-c', 'nginx -s quit; while killall -0 nginx; do sleep 1; done');
    const { runs, entries, pod } = play(deleteAt('10s'), nginx({ lifecycle: { preStop } }));
    expect(entries('quit-requested')).toHaveLength(1);
    expect(pod.hooks[0]?.outcome).toBe('succeeded');
    expect(runs('app')[0]).toMatchObject({ exitCode: 0, finishedAt: expect.closeTo(10, -0.5) });
  });

  it('goes into the background without `daemon off`', () => {
    expect(play({}, nginx({ command: ['nginx'] })).life('app')).toEqual([0, 0]);
  });

  it('outlasts a long request', () => {
    expect(play({ traffic: { duration: '8s', port: 80 }, ...deleteAt('20s') }, nginx({})).stop('app')).toEqual([8, 0]);
  });
});

it.each([
  ['redis:7', exec('sh', '-c', '[ "$(redis-cli ping)" = PONG ]'), 'SIGTERM'],
  ['public.ecr.aws/docker/library/postgres:17-alpine', exec('pg_isready', '-U', 'postgres'), 'SIGINT'],
  ['mysql:8', exec('mysqladmin', 'ping'), 'SIGTERM'],
  ['envoyproxy/envoy:v1.33', get('/ready', 9901), 'SIGTERM'],
  ['cr.fluentbit.io/fluent/fluent-bit:4', get('/', 2020), 'SIGTERM'],
])('%s passes its usual probe, outlives a Job and stops on its signal', (image, readinessProbe, signal) => {
  const { readyAt, runs } = play(
    deleteAt('30s'),
    { containers: [app({ image, readinessProbe: { ...readinessProbe, periodSeconds: 1 } })] },
    { kind: 'Job' },
  );
  expect(readyAt).toBeLessThan(6);
  expect(runs('app')[0]).toMatchObject({ exitCode: 0, stop: { signal, killed: false } });
});

it.each([
  ['alpine:3', 'curl example.com', 127],
  ['alpine:3', 'apk add curl && curl example.com', 0],
  ['alpine:3', 'bash -c true', 127],
  ['debian:12', 'wget example.com', 127],
  ['debian:12', 'bash -c true', 0],
  ['gcr.io/distroless/static', 'true', 128],
  ['gcr.io/distroless/static:debug', 'true', 0],
])('in %s, `%s` gives %i', (image, text, exitCode) => {
  expect(play({}, { restartPolicy: 'Never', containers: [app(script(text, image))] }).runs('app')[0]!.exitCode).toBe(
    exitCode,
  );
});

describe('cloud-sql-proxy', () => {
  const proxy = (...args: string[]) => ({
    name: 'sql',
    image: 'gcr.io/cloud-sql-connectors/cloud-sql-proxy:2.14.1',
    args: [...args, '--port=5432', 'p:r:i'],
  });

  it('answers probes only once its health server leaves loopback', () => {
    const spec = (...args: string[]) => ({
      containers: [{ ...proxy('--health-check', ...args), readinessProbe: get('/readiness', 9090) }],
    });
    expect(play({}, spec()).readyAt).toBeUndefined();
    expect(play({}, spec('--http-address=0.0.0.0')).readyAt).toBeLessThan(6);
  });

  it('stops as its flags say', () => {
    expect(play(deleteAt('10s'), { containers: [proxy()] }).stop('sql')).toEqual([0, 143]);
    expect(
      play(deleteAt('10s'), { containers: [proxy('--min-sigterm-delay=12s', '--exit-zero-on-sigterm')] }).stop('sql'),
    ).toEqual([12, 0]);
  });

  it('lets a Job complete only with --quitquitquit', () => {
    const work = app(script('work; curl -X POST localhost:9091/quitquitquit', 'example/app:1'));
    expect(play({}, { containers: [work, proxy('--quitquitquit')] }, { kind: 'Job' }).phase).toBe('Succeeded');
    expect(play({}, { containers: [work, proxy()] }, { kind: 'Job' }).phase).toBe('Running');
  });
});

describe("the tutorials' images", () => {
  it.each([
    ['k8s.gcr.io/liveness', '/server'],
    ['registry.k8s.io/e2e-test-images/agnhost:2.40', 'liveness'],
  ])('%s fails its liveness probe after 10 s', (image, arg) => {
    const livenessProbe = get('/healthz', 8080, { initialDelaySeconds: 3, periodSeconds: 3 });
    const [seconds, exitCode] = play({}, { containers: [app({ image, args: [arg], livenessProbe })] }).life('app');
    expect(seconds).toBeGreaterThanOrEqual(16);
    expect(seconds).toBeLessThanOrEqual(19);
    expect(exitCode).toBe(2);
  });

  it.each([
    ['150M', null],
    ['250M', 'OOMKilled'],
  ])('stress with %s under a limit of 200Mi ends as %s', (bytes, reason) => {
    const stress = app({
      image: 'polinux/stress',
      command: ['stress', '--vm', '1', '--vm-bytes', bytes],
      resources: { limits: { memory: '200Mi' } },
    });
    expect(play({}, { containers: [stress] }).runs('app')[0]!.reason).toBe(reason);
  });
});
