import type { ComponentProps, ReactNode } from 'react';

interface Props extends ComponentProps<'button'> {
  /** `quiet` has no border until it is hovered; `link` reads as part of a sentence. */
  look?: 'plain' | 'primary' | 'quiet' | 'link';
}

export function Button({ look = 'plain', className = '', ...props }: Props): ReactNode {
  return <button type="button" className={`button button-${look} ${className}`} {...props} />;
}
