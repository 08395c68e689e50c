import type { Labels } from '../model/pod.ts';
import type { Plain } from '../plain.ts';
import { conform } from './conform.ts';
import type { Field } from './field.ts';

/** The entries of a ConfigMap or Secret as text; undefined for any other kind. */
export function readData(raw: Plain, field: Field): Labels | undefined {
  if (raw.kind !== 'ConfigMap' && raw.kind !== 'Secret') return undefined;
  const [encodedKey, textKey] = raw.kind === 'Secret' ? ['data', 'stringData'] : ['binaryData', 'data'];
  const entries = (key: string): Labels => conform(raw[key], '{s}', field.at(key)) as Labels;
  const decoded = Object.entries(entries(encodedKey)).map(
    ([key, encoded]) => [key, decodeBase64(encoded, field.at(encodedKey).entry(key))] as const,
  );
  return { ...Object.fromEntries(decoded), ...entries(textKey) };
}

/** People blank out secrets before they share a manifest, so a value that is not base64 does not stop the run. */
function decodeBase64(encoded: string, field: Field): string {
  try {
    return new TextDecoder().decode(Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0)));
  } catch {
    field.warn('This is not base64, so a cluster refuses it. It is used as it stands.', { code: 'placeholder' });
    return encoded;
  }
}
