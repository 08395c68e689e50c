import { messageOf } from './message-of.ts';
import { useStore } from './store/store.ts';

/** Does what the user asked for, and tells them if it fails. */
export async function reporting(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    useStore.getState().notify({ tone: 'error', text: messageOf(error) });
  }
}
