/** The wall-clock time of second 0. Any would do; a fixed one keeps output the same on every run. */
export const EPOCH = Date.UTC(2025, 0, 1);

/** As the API writes a time, in whole seconds. */
export function timestamp(seconds: number): string {
  return dateAt(seconds).toISOString().replace('.000', '');
}

/** As `kubectl describe` writes a time. */
export function describedTime(seconds: number): string {
  return dateAt(seconds).toUTCString().replace('GMT', '+0000');
}

/** Mirrors `HumanDuration` in `k8s.io/apimachinery/pkg/util/duration`. */
export function age(elapsed: number): string {
  const seconds = Math.max(0, Math.floor(elapsed));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  if (seconds < 120) return `${seconds}s`;
  if (minutes < 10) return `${minutes}m${unlessZero(seconds % 60, 's')}`;
  if (hours < 3) return `${minutes}m`;
  if (hours < 8) return `${hours}h${unlessZero(minutes % 60, 'm')}`;
  if (hours < 48) return `${hours}h`;
  if (days < 8) return `${days}d${unlessZero(hours % 24, 'h')}`;
  return `${days}d`;
}

function unlessZero(amount: number, unit: string): string {
  return amount === 0 ? '' : `${amount}${unit}`;
}

function dateAt(seconds: number): Date {
  return new Date(EPOCH + Math.floor(seconds) * 1000);
}
