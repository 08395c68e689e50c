import { expect, it } from 'vitest';
import { effectiveResources, qosClassOf } from './resources.ts';
import { pod, textOf, workloadOf } from './testing/read.ts';

const specOf = (spec: object, container?: object) => workloadOf(textOf(pod(spec, container))).template.spec;
const cpu = (amount: string) => ({ resources: { requests: { cpu: amount } } });
const LIMITED = { resources: { limits: { cpu: '1', memory: '1Gi' } } };
const sidecar = { name: 'proxy', image: 'x', restartPolicy: 'Always', ...cpu('200m') };
const init = { name: 'setup', image: 'x', ...cpu('250m') };

it('counts a sidecar beside the apps and beside the init containers after it', () => {
  expect(effectiveResources(specOf({ initContainers: [init, sidecar] }, cpu('100m'))).requests).toEqual({ cpu: 0.3 });
  expect(effectiveResources(specOf({ initContainers: [sidecar, init] }, cpu('100m'))).requests).toEqual({ cpu: 0.45 });
});

it('lets a pod-level request replace the sum, and adds overhead to limits only where there is one', () => {
  const spec = specOf({ resources: { requests: { cpu: '2' } }, overhead: { cpu: '100m' } }, cpu('1'));
  expect(effectiveResources(spec)).toEqual({ requests: { cpu: 2.1 }, limits: {} });
});

it('finds the QoS class', () => {
  expect(qosClassOf(specOf({}))).toBe('BestEffort');
  expect(qosClassOf(specOf({}, LIMITED))).toBe('Guaranteed');
  expect(qosClassOf(specOf({ initContainers: [init] }, LIMITED))).toBe('Burstable');
  expect(qosClassOf(specOf(LIMITED))).toBe('Guaranteed');
});
