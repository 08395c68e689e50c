import { type ReactNode, useMemo } from 'react';
import { traceOfTake } from '../../analysis/recordings/as-trace.ts';
import { applySuggestions, type Suggestion, suggestionsFrom } from '../../analysis/recordings/incident-behaviours.ts';
import { Button } from '../controls/Button.tsx';
import { useStore } from '../store/store.ts';
import { TimelinePane } from '../timeline/TimelinePane.tsx';
import { RealAgainstPredicted } from './RealAgainstPredicted.tsx';
import { usePostMortem } from './use-post-mortem.ts';

export function PostMortemView(): ReactNode {
  const predicted = useStore((state) => state.trace);
  const incident = usePostMortem();
  const real = useMemo(
    () =>
      incident &&
      predicted &&
      traceOfTake({ errors: [], pods: [incident.pod], jobs: [] }, incident.duration, predicted),
    [incident, predicted],
  );
  if (!incident || !real || !predicted) return <TimelinePane />;

  const suggestions = suggestionsFrom(incident);
  const { forgottenRuns } = incident;
  const forgotten =
    forgottenRuns > 0
      ? ` A status keeps two runs of a container, so ${forgottenRuns} earlier ${forgottenRuns > 1 ? 'ones are' : 'one is'} missing.`
      : '';
  return (
    <RealAgainstPredicted
      title={`What happened to ${incident.pod.name}`}
      real={real}
      predicted={predicted}
      verdict={`Read from the pod's status${incident.pod.events.length > 0 ? ' and events' : ''}, in whole seconds since its creation.${forgotten}`}
      panel={suggestions.length > 0 ? { name: 'Replay it', content: <Replay suggestions={suggestions} /> } : undefined}
    />
  );
}

function Replay({ suggestions }: { suggestions: Suggestion[] }): ReactNode {
  const edit = useStore((state) => state.edit);
  const readOnly = useStore((state) => state.readOnly);
  return (
    <div className="replay">
      <ul>
        {[...new Set(suggestions.map(({ evidence }) => evidence))].map((evidence) => (
          <li key={evidence}>{evidence}</li>
        ))}
      </ul>
      {!readOnly && (
        <Button look="primary" onClick={() => void edit((text) => applySuggestions(text, suggestions))}>
          Set the behaviours from this
        </Button>
      )}
    </div>
  );
}
