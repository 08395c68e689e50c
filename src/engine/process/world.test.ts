import { describe, expect, test } from 'vitest';
import { runScript, scripted } from './testing/pods.ts';

const configMap = (data: object) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'config' }, data });
const mounted = (mount: object = {}) => ({ volumeMounts: [{ name: 'data', mountPath: '/data', ...mount }] });
const volume = (source: object) => ({ volumes: [{ name: 'data', ...source }] });

describe('files', () => {
  test("a restart wipes a container's own files and keeps a volume's", () => {
    const spec = { ...volume({ emptyDir: {} }), restartPolicy: 'Always' };
    const { lines, entries } = runScript('mkdir /tmp/a && ln -s x /data/link', { container: mounted(), spec });
    expect(lines).toEqual(['ln: /data/link: File exists']);
    expect(entries('file-exists')[0]?.data).toEqual({ program: 'ln', path: '/data/link', volume: 'data' });
  });

  test.each([
    [0o755, '/data/run.sh a', 'got a'],
    [0o644, '/data/run.sh a', 'sh: /data/run.sh: Permission denied'],
    [0o644, 'sh /data/run.sh a', 'got a'],
    [0o644, 'chmod +x /data/run.sh', 'chmod: /data/run.sh: Read-only file system'],
    [0o755, '/data/bash.sh', 'sh: /data/bash.sh: not found'],
  ])('a ConfigMap with mode %d: %s', (defaultMode, script, line) => {
    const objects = [configMap({ 'run.sh': '#!/bin/sh\necho got $1\n', 'bash.sh': '#!/bin/bash\n' })];
    const spec = volume({ configMap: { name: 'config', defaultMode } });
    expect(runScript(script, { container: mounted(), spec, objects }).lines).toEqual([line]);
  });

  test('subPath mounts one file', () => {
    const extras = { spec: volume({ configMap: { name: 'config' } }), objects: [configMap({ a: 'one\n' })] };
    expect(runScript('cat /data', { ...extras, container: mounted({ subPath: 'a' }) }).lines).toEqual(['one']);
  });

  test('the downward API fills a volume', () => {
    const spec = volume({ downwardAPI: { items: [{ path: 'name', fieldRef: { fieldPath: 'metadata.name' } }] } });
    expect(runScript('cat /data/name', { container: mounted(), spec }).lines).toEqual(['demo']);
  });

  test.each([
    [{ readOnlyRootFilesystem: true }, 'Read-only file system'],
    [{ runAsUser: 1000 }, 'Permission denied'],
  ])('%j keeps a script from writing', (securityContext, error) => {
    expect(runScript('touch /x', { container: { securityContext } }).lines).toEqual([`touch: /x: ${error}`]);
  });

  test("a probe's failure leads back to the removal of its file", () => {
    const container = { livenessProbe: { exec: { command: ['cat', '/tmp/ok'] }, initialDelaySeconds: 2 } };
    const { trace, entries } = runScript('touch /tmp/ok; sleep 30; rm /tmp/ok; sleep 600', { container });
    const failure = entries('probe-result').find(({ data }) => data?.ok === false)!;
    expect(trace.entries[failure.cause!]?.rule).toBe('file-removed');
  });
});

describe('the environment', () => {
  test('$(NAME) and $$ are expanded before the shell sees them', () => {
    const env = [
      { name: 'A', valueFrom: { configMapKeyRef: { name: 'config', key: 'a' } } },
      { name: 'B', value: '$(A)-$(C)' },
      { name: 'C', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
    ];
    const envFrom = [{ prefix: 'X_', configMapRef: { name: 'config' } }];
    const container = { env, envFrom, command: ['echo', '$(B) $$(B) $(C) $(X_a) $(NONE)'] };
    expect(runScript('', { container, objects: [configMap({ a: '1' })] }).lines).toEqual([
      '1-$(C) $(B) demo 1 $(NONE)',
    ]);
  });

  test('a value from an object that is not in the text is labelled', () => {
    const container = { envFrom: [{ secretRef: { name: 'db' } }] };
    const { lines, facts, run } = runScript('set -u; echo $DB_HOST ${PORT:-1}', { container });
    expect([lines, run.process.basis]).toEqual([['‹DB_HOST› 1'], 'assumed']);
    expect(facts).toContainEqual(expect.objectContaining({ key: 'variable', value: 'DB_HOST' }));
  });
});

describe('ports', () => {
  test('containers share them', () => {
    const { lines, entries } = runScript('sleep 2; httpd -f -p 80', { others: [scripted('web', 'httpd -f -p 80')] });
    expect(lines).toEqual(['httpd: bind: Address already in use']);
    expect(entries('port-in-use')[0]?.data).toEqual({ port: 80, holder: 'web' });
  });

  test('the kubelet cannot reach a listener on loopback', () => {
    const container = { readinessProbe: { tcpSocket: { port: 80 } } };
    const { lines, pod } = runScript('httpd -p 127.0.0.1:80; nc -z localhost 80 && echo open; sleep 99', { container });
    expect([lines, pod.rows.some(({ podReady }) => podReady)]).toEqual([['open'], false]);
  });

  test('a loop of nc answers one probe after another', () => {
    const container = { livenessProbe: { httpGet: { port: 80 }, periodSeconds: 2, initialDelaySeconds: 1 } };
    const { pod } = runScript('while true; do echo -e "HTTP/1.1 200 OK\\r\\n\\r\\n" | nc -l -p 80; done', {
      container,
    });
    expect(pod.probes.map(({ failure }) => failure)).toEqual([null]);
  });
});

describe('what is not known', () => {
  test.each([
    'until [ "$(kubectl get x -o name)" = ready ]; do sleep 1; done',
    'while [ "$(curl -s -o /dev/null -w "%{http_code}" http://db/)" != 200 ]; do sleep 1; done',
    'until curl -s db:9200 | grep -q green; do sleep 1; done',
    'until nslookup db && nc -z db 5432; do sleep 1; done',
  ])('a wait for it ends, and is labelled: %s', (loop) => {
    const { run } = runScript(`${loop}; exit 9`, { container: { image: 'example/tools' } });
    expect([run.exitCode, run.process.basis]).toEqual([9, 'assumed']);
  });

  test.each([
    ['sysctl -w a=1; true', 'program'],
    ['echo a | sort -M', 'option'],
  ])('BusyBox has more than is simulated: %s', (script, key) => {
    expect(runScript(script).facts).toContainEqual(expect.objectContaining({ key, basis: 'assumed' }));
  });
});

test.each([
  ['echo a', 'finished', 'echo a'],
  ['false\n', 'failed', 'false'],
  ['exit 3', 'exit', 'exit 3'],
  ['set -e; cat /nope; echo on', 'errexit', 'cat /nope'],
  ['curl x', 'not-found', 'curl x'],
  ['echo; fi', 'syntax', 'echo; fi'],
])('the exit of %j is explained', (script, why, command) => {
  expect(runScript(script).entries('process-exited')[0]?.data).toMatchObject({ why, command });
});
