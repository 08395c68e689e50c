import { type ReactNode, use } from 'react';
import type { Key } from '../../../scenario/model/source.ts';
import { Button } from '../../controls/Button.tsx';
import { Icon } from '../../controls/Icon.tsx';
import { useStore } from '../../store/store.ts';
import { FormContext } from './form.ts';

export function RemoveButton({ keys }: { keys: Key[] }): ReactNode {
  const form = use(FormContext);
  if (form.readOnly) return null;
  const label = `Remove ${keys.map((key) => (typeof key === 'number' ? key + 1 : key)).join(' ')}`;

  function remove(): void {
    const refusal = form.remove(keys);
    if (refusal !== null) useStore.getState().notify({ tone: 'error', text: refusal });
  }

  return (
    <Button look="quiet" className="behaviour-remove" aria-label={label} title={label} onClick={remove}>
      <Icon name="close" />
    </Button>
  );
}
