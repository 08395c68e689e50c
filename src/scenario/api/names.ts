import type { Labels } from '../model/pod.ts';
import { type Field, show } from './field.ts';

const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const SUBDOMAIN = `${LABEL}(\\.${LABEL})*`;
const QUALIFIED = '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]';
const ENDS = 'and must start and end with an alphanumeric character';

interface Format {
  pattern: RegExp;
  length: number;
  rule: string;
}

function format(source: string, length: number, rule: string, ...examples: string[]): Format {
  const shown = examples.map((example) => `'${example}', `).join(' or ');
  return {
    pattern: new RegExp(`^${source}$`),
    length,
    rule: `${rule} (e.g. ${shown}regex used for validation is '${source}')`,
  };
}

/** Mirrors apimachinery's util/validation. */
const FORMATS = {
  label: format(
    LABEL,
    63,
    `a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', ${ENDS}`,
    'my-name',
    '123-abc',
  ),
  subdomain: format(
    SUBDOMAIN,
    253,
    `a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', ${ENDS}`,
    'example.com',
  ),
  header: format(
    '[-A-Za-z0-9]+',
    Infinity,
    "a valid HTTP header must consist of alphanumeric characters or '-'",
    'X-Header-Name',
  ),
  labelValue: format(
    `(${QUALIFIED})?`,
    63,
    `a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', ${ENDS}`,
    'MyValue',
    'my_value',
    '12345',
  ),
  qualified: format(
    QUALIFIED,
    63,
    `name part must consist of alphanumeric characters, '-', '_' or '.', ${ENDS}`,
    'MyName',
    'my.name',
    '123-abc',
  ),
};

/** `<YOUR-NAME>`, `${NAME}`, `{{name}}`, `RELEASE-NAME-web` and their like. */
const PLACEHOLDER = /<.+>|\$[{(\w]|\{\{|%\w+%|\[\w.*\]|__\w+__|(?:^|[-_.])[A-Z]{2,}[-_][A-Z]{2,}|^[A-Z]{3,}$/;

export function isPlaceholder(name: string): boolean {
  return PLACEHOLDER.test(name.slice(0, 1000));
}

/** Refuses a name that breaks its format. A placeholder is only warned of, so that a template still plays. */
export function checkName(name: string, formatName: keyof typeof FORMATS, field: Field): void {
  const { pattern, length, rule } = FORMATS[formatName];
  const checked = formatName === 'qualified' ? name.slice(name.indexOf('/') + 1) : name;
  const matches = pattern.test(checked.slice(0, 1000));
  if (!matches && isPlaceholder(name)) {
    field.warn(`${show(name)} looks like a placeholder. A cluster refuses it until it is filled in.`, {
      code: 'placeholder',
    });
    return;
  }
  if (checked.length > length) field.invalid(name, `must be no more than ${length} characters`);
  if (matches) return;
  field.invalid(
    name,
    formatName === 'label' && FORMATS.subdomain.pattern.test(name.slice(0, 1000)) ? 'must not contain dots' : rule,
  );
}

export function checkLabels(labels: Labels, field: Field): void {
  for (const [key, value] of Object.entries(labels)) {
    checkName(key, 'qualified', field.pointingAt(key));
    checkName(value, 'labelValue', field.pointingAt(key));
  }
}

/** A port's number, or its name. Mirrors ValidatePortNumOrName. */
export function checkPort(port: number | string, field: Field): void {
  if (typeof port === 'number') {
    if (port < 1 || port > 65535) field.invalid(port, 'must be between 1 and 65535, inclusive');
    return;
  }
  if (port.length > 15) field.invalid(port, 'must be no more than 15 characters');
  if (!/^[-a-z0-9]+$/.test(port))
    field.invalid(port, 'must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)');
  if (!/[a-z]/.test(port)) field.invalid(port, 'must contain at least one letter (a-z)');
  if (port.includes('--')) field.invalid(port, 'must not contain consecutive hyphens');
  if (/^-|-$/.test(port)) field.invalid(port, 'must not begin or end with a hyphen');
}
