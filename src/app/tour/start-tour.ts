import { showDialog } from '../frame/dialogs.ts';

export const startTour = async (): Promise<void> => showDialog((await import('./Tour.tsx')).Tour);
