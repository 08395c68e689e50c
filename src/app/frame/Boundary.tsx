import { Component, type ReactNode, Suspense } from 'react';
import { Button } from '../controls/Button.tsx';
import { messageOf } from '../message-of.ts';

interface Props {
  /** As a sentence begins: `The timeline`. */
  name: string;
  /** The part is tried again when this changes. */
  input?: unknown;
  loading?: ReactNode;
  children: ReactNode;
}

interface State {
  failure: string | null;
  input?: unknown;
}

/** Keeps a crash, or a chunk that is still loading, to one part of the page. */
export class Boundary extends Component<Props, State> {
  override state: State = { failure: null };

  static getDerivedStateFromError(error: unknown): State {
    return { failure: messageOf(error) };
  }

  static getDerivedStateFromProps({ input }: Props, state: State): State | null {
    return input === state.input ? null : { failure: null, input };
  }

  override render(): ReactNode {
    const { name, loading, children } = this.props;
    if (this.state.failure === null) return <Suspense fallback={loading}>{children}</Suspense>;
    return (
      <div className="placeholder" role="alert">
        <strong>{name} stopped working. Your text is safe.</strong>
        <p className="muted">{this.state.failure}</p>
        <div className="dialog-actions">
          <Button onClick={() => this.setState({ failure: null })}>Try again</Button>
          <Button onClick={() => location.reload()}>Reload the page</Button>
        </div>
      </div>
    );
  }
}
