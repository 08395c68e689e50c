import type { Comparison } from '../../scenario/links/comparison.ts';

const examples = import.meta.glob<string>('../../../content/examples/*.yaml', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const cures = import.meta.glob<string>('../../../content/cures/*.yaml', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** The cure of a gallery example: the file of the same name in content/cures. */
export function cureOf(example: string): string | undefined {
  const path = Object.keys(examples).find((key) => examples[key] === example);
  return path && cures[path.replace('/examples/', '/cures/')];
}

export function compareWithCure(text: string, cure: string): Comparison {
  const title = /^title: ["']?(.*?)["']?$/m.exec(cure)?.[1];
  const variants = [
    { label: 'Problem', text },
    { label: 'Cure', text: cure },
  ];
  return { kind: 'texts', title: title ? `The cure: ${title}` : 'The cure', variants };
}
