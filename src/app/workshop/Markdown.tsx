import { type ReactNode, useMemo } from 'react';
import { renderMarkdown } from './render-markdown.ts';

export function Markdown({ text, inline = false }: { text: string; inline?: boolean }): ReactNode {
  const html = useMemo(() => ({ __html: renderMarkdown(text, inline) }), [text, inline]);
  const Tag = inline ? 'span' : 'div';
  return <Tag className="prose" dangerouslySetInnerHTML={html} />;
}
