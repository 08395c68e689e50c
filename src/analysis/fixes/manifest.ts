import { getSetting } from '../../scenario/edits/get-setting.ts';
import { setSetting } from '../../scenario/edits/settings.ts';
import { getValue, removeValue, setValue } from '../../scenario/edits/values.ts';
import { pathTo, type SourcePath } from '../../scenario/model/source.ts';
import { isPlain } from '../../scenario/plain.ts';
import { writeQuantity } from '../../scenario/quantity.ts';
import type { Finding } from '../findings/finding.ts';
import type { Examined } from './fixes.ts';
import { type Edit, inTurn, type Prescriber, type Remedy, setField, setPodField } from './remedy.ts';

const set =
  (path: SourcePath, value: unknown): Edit =>
  (text) =>
    setValue(text, path, value);

export function moveField({ detail: { move } }: Finding): Remedy[] {
  if (!move) return [];
  const { from, to } = move;
  const parent = pathTo([from[0]], ...from.slice(1, -1));
  const edit: Edit = (text) => {
    // A value that is already there is the user's too.
    if (getValue(text, to) !== undefined) return text;
    const moved = removeValue(setValue(text, to, getValue(text, from)), from);
    const rest = getValue(moved, parent);
    return isPlain(rest) && Object.keys(rest).length === 0 ? removeValue(moved, parent) : moved;
  };
  return [[{ title: `Move ${from.at(-1)} to where it belongs`, edit }]];
}

const MEMORY_STEP = 32 * 2 ** 20;

export const raiseMemoryLimit: Prescriber = (subject, { entry }) => {
  const data = subject.trace.entries[entry ?? -1]?.data;
  // A leak reaches any limit.
  if (data?.usage === undefined || data.leaks) return [];
  return [
    [1.25, 2, 4].map((factor) => {
      const limit = writeQuantity('memory', Math.ceil((Number(data.usage) * factor) / MEMORY_STEP) * MEMORY_STEP);
      const keys = ['resources', 'limits', 'memory'];
      const edit =
        data.scope === 'pod' ? set(pathTo(subject.pod.specPath, ...keys), limit) : setField(subject, keys, limit);
      return { title: `Raise the memory limit to ${limit}`, edit };
    }),
  ];
};

export const runOnce: Prescriber = (subject) => {
  const { manifest } = subject.scene;
  if (!manifest || !subject.isMain) return [];
  const onFailure = setPodField(subject, 'restartPolicy', 'OnFailure');
  if (manifest.kind === 'Pod') return [[{ title: 'Use restartPolicy: OnFailure', edit: onFailure }]];
  if (manifest.kind !== 'Deployment') return [];
  const { path, spec } = manifest;
  const edit = inTurn(
    onFailure,
    set(pathTo(path, 'apiVersion'), 'batch/v1'),
    set(pathTo(path, 'kind'), 'Job'),
    ...Object.keys(spec as object).flatMap((key) =>
      key === 'template' ? [] : set(pathTo(path, 'spec', key), undefined),
    ),
  );
  return [[{ title: 'Make it a Job', edit }]];
};

export const enableNativeSidecarGate: Prescriber = () => [
  [
    {
      title: 'Try the NativeSidecar gate (proposed, not shipped)',
      edit: (text) => setSetting(text, ['featureGates', 'NativeSidecar'], true),
    },
  ],
];

export function keepCanaries({ entry }: Finding, { trace, read }: Examined): Remedy[] {
  const sidecarSet = trace.sidecarSets.find(({ drifts }) => drifts.some((drift) => drift.entry === entry));
  const manifest = read.scenario?.manifests.find(
    ({ kind, metadata }) => kind === 'SidecarSet' && metadata.name === sidecarSet?.name,
  );
  if (!manifest) return [];
  const strategy = pathTo(manifest.path, 'spec', 'updateStrategy');
  const edit = inTurn(
    set(pathTo(strategy, 'canary'), { replicas: trace.entries[entry ?? -1]?.data?.aim }),
    set(pathTo(strategy, 'partition'), undefined),
    set(pathTo(strategy, 'selector'), undefined),
    (text) =>
      setSetting(text, ['proposals'], [...new Set([getSetting(text, 'proposals') ?? [], 'stable-canary'].flat())]),
  );
  return [[{ title: 'Try the stable canary (proposed, not shipped)', edit }]];
}
