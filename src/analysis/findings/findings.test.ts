import { describe, expect, it } from 'vitest';
import { examine, fixesFor } from '../fixes/fixes.ts';
import { pod, scenario } from '../testing/texts.ts';
import { findingsOf } from './findings.ts';
import { FINDING_IDS } from './ids.ts';
import { CASES } from './testing/cases.ts';

describe.each(FINDING_IDS)('%s', (id) => {
  it.each(CASES[id].raises.map((row, index) => [index, ...row] as const))(
    'is raised by case %i, and its fix cures it',
    (_index, text, severity, title) => {
      const before = examine(text);
      expect(before.trace.errors).toEqual([]);
      const found = before.findings.filter((finding) => finding.id === id);
      expect(found.map((finding) => finding.severity)).toEqual([severity]);
      const fixes = fixesFor(before, found[0]!);
      expect(fixes[0]?.title ?? null).toBe(title);
      for (const fix of fixes) {
        const after = examine(fix.text);
        expect(after.trace.errors).toEqual([]);
        expect(after.findings.map((finding) => finding.id)).not.toContain(id);
      }
    },
  );

  it.each(CASES[id].misses.map((text, index) => [index, text] as const))('spares near miss %i', (_index, text) => {
    const { trace, findings } = examine(text);
    expect(trace.errors).toEqual([]);
    expect(findings.filter((finding) => finding.id === id || finding.severity !== 'note')).toEqual([]);
  });
});

const SLOW = `apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app # ours
    image: example/app:1
    livenessProbe:
      httpGet: {path: /healthz, port: 8080}
`;

describe('a finding', () => {
  const text = scenario('containers: {app: {startup: 60s}}', SLOW);

  it('points at its moment and its line', () => {
    const { trace, findings } = examine(text);
    const stop = trace.pods[0]!.runs[0]!.stop!;
    expect(findings).toMatchObject([
      { at: stop.at, entry: stop.entry, pod: 0, container: 'app', assumption: null, source: { line: 12 } },
    ]);
  });

  it('states the assumption that it rests on', () => {
    const hasty =
      '{containers: [{name: app, image: a, livenessProbe: {tcpSocket: {port: 1}, periodSeconds: 1, failureThreshold: 1}}]}';
    expect(findingsOf(pod(hasty))[0]?.assumption).toBe('It is assumed that app answers its probes 2s after it starts.');
  });

  it('is fixed without touching the rest of the text', () => {
    const before = examine(text);
    expect(fixesFor(before, before.findings[0]!)[0]?.text.startsWith(text)).toBe(true);
  });

  it('has no fix that the chosen version would drop', () => {
    const before = examine(CASES['job-never-completes'].raises[0]![0], { kubernetes: '1.28' });
    expect(fixesFor(before, before.findings[0]!)).toEqual([]);
  });
});
