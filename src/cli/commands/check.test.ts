import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { call } from '../testing/call.ts';

const POD =
  'apiVersion: v1\nkind: Pod\nmetadata: {name: demo}\nspec:\n  containers:\n  - name: app\n    image: example/app:1\n';
const MISPLACED = `${POD}    terminationGracePeriodSeconds: 60\n`;
const CONFIG = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n';
const scenario = (item) => `apiVersion: podscope/v1\nkind: Scenario\nexpect:\n- ${item}\n`;

const folder = mkdtempSync(join(tmpdir(), 'podscope-check-'));
afterAll(() => rmSync(folder, { recursive: true }));
function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}
async function json(args, input = '') {
  const { code, out } = await call(['check', '--json', ...args], input);
  return { code, ...JSON.parse(out) };
}

it('exits 0 when every expectation is met', async () => {
  const { code, out } = await call(['check', '-'], `${scenario('readyWithin: 5s')}---\n${POD}`);
  expect(code).toBe(0);
  expect(out).toMatch(/^<stdin>:4:3: met: Ready within 5 s\./);
  expect(out).toContain('1 of 1 expectation met');
});

it('exits 1 for an error finding', async () => {
  const { code, out, err } = await call(['check', '-'], MISPLACED);
  expect([code, err]).toEqual([1, '']);
  expect(out).toMatch(/^<stdin>:8:5: error: .*\[field-misplaced\]$/m);
});

it.each(['\n', '\r\n'])('keeps the lines of a separate Scenario and of the manifests apart', async (end) => {
  const manifests = file('pod.yaml', MISPLACED.trimEnd().replaceAll('\n', end));
  const separate = file('scenario.yaml', `---\n${scenario('job: Complete')}`);
  const { code, findings } = await json([manifests, '--scenario', separate]);
  expect(code).toBe(1);
  expect(findings).toContainEqual(
    expect.objectContaining({ id: 'expectation', severity: 'error', file: separate, line: 5 }),
  );
  expect(findings).toContainEqual(expect.objectContaining({ id: 'field-misplaced', file: manifests, line: 8 }));
});

it('refuses a Scenario file without a Scenario', async () => {
  const { code, errors } = await json(['-', '--scenario', file('other.yaml', CONFIG)], POD);
  expect([code, errors[0].message]).toEqual([2, expect.stringContaining('holds no Scenario')]);
});

it('exits 2 for a refused file, and still checks the others', async () => {
  const { code, findings, errors } = await json(
    [join(folder, 'absent.yaml'), file('bad.yaml', 'a: [\n'), '-'],
    MISPLACED,
  );
  expect(code).toBe(2);
  expect(errors).toHaveLength(2);
  expect(findings).toContainEqual(expect.objectContaining({ id: 'field-misplaced', file: '<stdin>' }));
});

it('passes over a file without a workload only when another has one', async () => {
  const config = file('config.yaml', CONFIG);
  expect((await json([config, '-'], POD)).code).toBe(0);
  expect((await json([config])).code).toBe(2);
});

it('does not pass over expectations that have nothing to judge', async () => {
  expect((await json([file('alone.yaml', scenario('job: Complete')), '-'], POD)).code).toBe(2);
});

it('prints SARIF', async () => {
  const { code, out } = await call(['check', '--sarif', file('my pod.yaml', MISPLACED)]);
  const { version, runs } = JSON.parse(out);
  const [result] = runs[0].results;
  expect([code, version]).toEqual([1, '2.1.0']);
  expect(runs[0].tool.driver.rules[result.ruleIndex].id).toBe('field-misplaced');
  expect(result).toMatchObject({ ruleId: 'field-misplaced', level: 'error' });
  expect(result.locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: expect.stringMatching(/^file:.*my%20pod\.yaml$/) },
    region: { startLine: 8 },
  });
});

it('prints margins at their container', async () => {
  const { code, out } = await call(['check', '--margins', '-'], POD);
  expect(code).toBe(0);
  expect(out).toContain('<stdin>:6:5: margin: pod/demo/app: Has 30 s to shut down.');
});

it('does not let a name drive the terminal', async () => {
  const { out } = await call(['check', '-'], `${scenario('{name: "a\\e[2Jb", job: Complete}')}---\n${POD}`);
  expect(out).toContain('a\\u001b[2Jb');
});
