import type { IntOrPercent } from '../../model/workloads.ts';
import type { Field } from '../field.ts';

const PERCENT_RULE =
  "a valid percent string must be a numeric string followed by an ending '%' " +
  "(e.g. '1%',  or '93%', regex used for validation is '[0-9]+%')";

/** Mirrors ValidatePositiveIntOrPercent, and IsNotMoreThan100Percent when `capped`. */
export function checkIntOrPercent(value: IntOrPercent | undefined, field: Field, capped = true): void {
  if (typeof value === 'number' && value < 0) field.invalid(value, 'must be greater than or equal to 0');
  if (typeof value !== 'string') return;
  if (!/^\d+%$/.test(value)) field.invalid(value, PERCENT_RULE);
  else if (capped && parseInt(value, 10) > 100) field.invalid(value, 'must not be greater than 100%');
}

export function isZero(value: IntOrPercent): boolean {
  return !parseInt(String(value), 10);
}
