import type { ReactNode } from 'react';

/** A sentence of the trace, which quotes commands in backticks. */
export function Sentence({ text }: { text: string }): ReactNode {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 0 ? part : <code key={index}>{part}</code>));
}
