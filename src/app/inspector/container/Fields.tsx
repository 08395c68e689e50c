import { type ReactNode, use, useState } from 'react';
import { NEED_KINDS } from '../../../scenario/format/behaviour.ts';
import type { Key } from '../../../scenario/model/source.ts';
import { isPlain, valueAt } from '../../../scenario/plain.ts';
import type { Fact } from '../../../trace/process.ts';
import { Button } from '../../controls/Button.tsx';
import { Menu } from '../../controls/Menu.tsx';
import type { MenuItem } from '../../controls/PopupMenu.tsx';
import { BasisBadge } from './BasisBadge.tsx';
import { FormContext } from './form.ts';
import { RemoveButton } from './RemoveButton.tsx';
import { groupShape, memberShape, type Shape } from './shape.ts';
import { type FieldProps, ValueField } from './ValueField.tsx';

interface FieldsProps {
  keys: Key[];
  shape: Shape;
  value: unknown;
  facts?: Fact[];
  /** A field to show although it has no value yet. */
  first?: string | undefined;
}

/** A map whose keys are all required has to be written whole. */
function starterFor(keys: Key[], base: unknown): unknown {
  if (keys.at(-1) === 'spike') return { to: base, every: '1m', for: '5s' };
  if (keys.at(-1) === 'leak') return { by: keys.includes('cpu') ? '10m' : '10Mi', every: '1m' };
  return undefined;
}

/** The fields of a map that are in force, and a menu of the others. */
export function Fields({
  keys,
  shape: { properties = {}, required = [] },
  value,
  facts = [],
  first,
}: FieldsProps): ReactNode {
  const form = use(FormContext);
  const [added, setAdded] = useState(first === undefined ? [] : [first]);
  const factOf = (name: string): Fact | undefined => facts.find(({ key }) => key === name);
  const shown = (name: string): boolean =>
    valueAt(value, [name]) !== undefined || factOf(name) !== undefined || added.includes(name);
  const fields = Object.entries(properties);
  const others = fields
    .filter(([name]) => !shown(name))
    .map(([name, { description }]): MenuItem => {
      const starter = starterFor([...keys, name], valueAt(value, ['base']));
      return {
        label: name,
        title: description,
        onSelect: () => (starter ? form.set([...keys, name], [starter]) : setAdded([...added, name])),
      };
    });

  return (
    <>
      {fields
        .filter(([name]) => shown(name))
        .map(([name, shape]) => (
          <Field
            key={name}
            keys={[...keys, name]}
            shape={shape}
            value={valueAt(value, [name])}
            fact={factOf(name)}
            required={required.includes(name)}
            added={added.at(-1) === name}
          />
        ))}
      {others.length > 0 && !form.readOnly && (
        <Menu
          className="behaviour-add"
          label={keys.length === 0 ? 'Add a behaviour' : 'Add a field'}
          content={() => ({ groups: [{ items: others }] })}
        />
      )}
    </>
  );
}

function Field(props: FieldProps): ReactNode {
  const { keys, shape, value } = props;
  const member = memberShape(shape);
  const group = groupShape(shape);
  if (member) return <Members {...props} member={member} />;
  if (!group || !isPlain(value)) return <ValueField {...props} />;
  return (
    <Group name={String(keys.at(-1))} keys={keys} written>
      <Fields keys={keys} shape={group} value={value} />
    </Group>
  );
}

function Group({
  name,
  keys,
  written,
  children,
}: {
  name: string;
  keys: Key[];
  written: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <fieldset className="behaviour-group" aria-label={name}>
      <div className="behaviour-group-name">
        <code>{name}</code>
        {written && keys.length === 1 && <BasisBadge basis="user" />}
        {written && <RemoveButton keys={keys} />}
      </div>
      {children}
    </fieldset>
  );
}

/** Needs and attempts, which are lists, and health, which is a map by path. */
function Members({ keys, shape, value, fact, member }: FieldProps & { member: Shape }): ReactNode {
  const form = use(FormContext);
  const name = String(keys.at(-1));
  const listed = shape.type === 'array';
  const written: Key[] = Array.isArray(value) ? [...value.keys()] : Object.keys(isPlain(value) ? value : {});
  // A need is not valid until it says what is needed, so it starts as a draft.
  const [draft, setDraft] = useState<{ key: number; first: string } | null>(null);
  if (draft && draft.key !== written.length) setDraft(null);
  const needKinds = NEED_KINDS.map((first): MenuItem => ({
    label: first,
    title: member.properties?.[first]?.description,
    onSelect: () => setDraft({ key: written.length, first }),
  }));

  return (
    <Group name={name} keys={keys} written={value !== undefined}>
      <p className="behaviour-about">
        {value === undefined && fact ? (
          <>
            <BasisBadge basis={fact.basis} /> {fact.text}
          </>
        ) : (
          shape.description
        )}
      </p>
      {[...written, ...(draft ? [draft.key] : [])].map((key) => (
        <Group
          key={key === draft?.key ? draft.first : `member ${key}`}
          name={typeof key === 'number' ? `${name.replace(/s$/, '')} ${key + 1}` : key}
          keys={[...keys, key]}
          written={key !== draft?.key}
        >
          <Fields
            keys={[...keys, key]}
            shape={member}
            value={valueAt(value, [key])}
            first={key === draft?.key ? draft.first : undefined}
          />
        </Group>
      ))}
      {!form.readOnly && name === 'needs' && (
        <Menu className="behaviour-add" label="Add a need" content={() => ({ groups: [{ items: needKinds }] })} />
      )}
      {!form.readOnly && name === 'attempts' && (
        <Button
          look="quiet"
          className="behaviour-add"
          onClick={() => form.set([...keys, written.length], [{ runsFor: '1s', exitCode: 1 }])}
        >
          Add an attempt
        </Button>
      )}
      {!form.readOnly && !listed && <NewKey onAdd={(key) => written.includes(key) || form.set([...keys, key], [{}])} />}
    </Group>
  );
}

function NewKey({ onAdd }: { onAdd(key: string): void }): ReactNode {
  const [key, setKey] = useState('');
  return (
    <form
      className="behaviour-new"
      onSubmit={(event) => {
        event.preventDefault();
        onAdd(key.trim());
        setKey('');
      }}
    >
      <input
        className="field"
        aria-label="Path or probe"
        placeholder="/healthz"
        value={key}
        onChange={({ target }) => setKey(target.value)}
      />
      <Button type="submit" disabled={key.trim() === ''}>
        Add
      </Button>
    </form>
  );
}
