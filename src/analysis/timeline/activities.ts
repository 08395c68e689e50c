import type { Activity } from '../../trace/pod.ts';

export interface ActivityLook {
  name: string;
  /** One character, so that colour is never the only signal. It also suits a terminal. */
  glyph: string;
  meaning: string;
}

/** How every pane names an activity. Its colours are `activity-NAME` and `activity-NAME-ink` in the palette. */
export const ACTIVITIES: Record<Activity, ActivityLook> = {
  waiting: { name: 'Waiting', glyph: '○', meaning: 'for its turn to start' },
  pulling: { name: 'Pulling', glyph: '↓', meaning: 'its image' },
  creating: { name: 'Creating', glyph: '+', meaning: 'the container' },
  blocked: { name: 'Blocked', glyph: '⊘', meaning: 'it cannot be pulled or created yet' },
  starting: { name: 'Starting', glyph: '◐', meaning: 'postStart or the startup probe has not passed' },
  running: { name: 'Running', glyph: '▸', meaning: 'at work, but not ready' },
  ready: { name: 'Ready', glyph: '●', meaning: 'running and ready' },
  preStop: { name: 'preStop', glyph: '◆', meaning: 'its hook runs before the signal' },
  awaitingStop: { name: 'Awaiting stop', glyph: '◇', meaning: 'running while others stop first' },
  stopping: { name: 'Stopping', glyph: '▼', meaning: 'signalled, and not yet exited' },
  backOff: { name: 'Back-off', glyph: '↻', meaning: 'waiting to be restarted' },
  succeeded: { name: 'Succeeded', glyph: '✓', meaning: 'exited with 0' },
  failed: { name: 'Failed', glyph: '✕', meaning: 'exited with an error' },
};
