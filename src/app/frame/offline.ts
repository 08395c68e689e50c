import { useStore } from '../store/store.ts';

/** A new release waits for the user: taking over at once would remove the chunks that this page has yet to load. */
function offerUpdate(worker: ServiceWorker | null): void {
  if (worker?.state !== 'installed' || !navigator.serviceWorker.controller || useStore.getState().notice) return;
  const run = (): void => {
    navigator.serviceWorker.addEventListener('controllerchange', () => location.reload());
    worker.postMessage({ type: 'SKIP_WAITING' });
  };
  useStore.getState().notify({ tone: 'info', text: 'A new version is ready.', action: { label: 'Reload', run } });
}

export async function cacheForOffline(): Promise<void> {
  try {
    const registration = await navigator.serviceWorker.register('./sw.js');
    offerUpdate(registration.waiting);
    registration.addEventListener('updatefound', () => {
      const worker = registration.installing;
      worker?.addEventListener('statechange', () => offerUpdate(worker));
    });
  } catch {
    // Plain HTTP and some private windows have no service workers. The page then works online only.
  }
}
