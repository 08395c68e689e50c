import { formatSeconds } from '../../scenario/duration.ts';
import { addAction } from '../../scenario/edits/settings.ts';
import type { Verb } from '../../scenario/format/actions.ts';
import type { Trace } from '../../trace/trace.ts';
import type { MenuContent } from '../controls/Menu.tsx';
import type { MenuItem } from '../controls/PopupMenu.tsx';
import { useStore } from '../store/store.ts';
import { type Aim, type Failure, FAILURES } from './failures.ts';
import { aimAt, type Place, planActions, timeOf } from './plan.ts';

const OFFERED = Object.entries(FAILURES).filter((entry): entry is [Verb, Failure] => entry[1] !== null);

function itemOf(trace: Trace, [verb, failure]: [Verb, Failure], aim: Aim, playhead: number): MenuItem {
  const at = timeOf(failure, aim, playhead);
  const moot = failure.moot?.(aim) || undefined;
  return {
    label: failure.label,
    hint: moot ?? (playhead === 0 ? `at ${formatSeconds(at)}` : undefined),
    disabled: moot !== undefined,
    onSelect: () => {
      const actions = planActions(trace, verb, failure, aim, at);
      void useStore
        .getState()
        .edit((text) => actions.reduce<string>((edited, action) => addAction(edited, action), text));
    },
  };
}

/** Every failure that can be written into the scenario at a place on the timeline. */
export function injectMenu(place: Place): MenuContent {
  const { trace } = useStore.getState();
  const aim = trace && aimAt(trace, place);
  if (!aim) return { heading: 'There is no pod to inject a failure into.', groups: [] };
  const groups = [...new Set(OFFERED.map(([, { group }]) => group))].map((label) => ({
    label,
    items: OFFERED.filter(([, { group }]) => group === label).map((entry) => itemOf(trace, entry, aim, place.at)),
  }));
  const when = place.at > 0 ? ` at ${formatSeconds(place.at)}` : '';
  return { heading: `Inject into ${aim.container.name} of ${aim.pod.name}${when}`, groups };
}
