import { createElement, type FunctionComponent } from 'react';
import { useStore } from '../store/store.ts';

export function showDialog<Props extends object>(dialog: FunctionComponent<Props>, props?: Props): void {
  useStore.setState({ dialog: createElement(dialog, props) });
}

export function closeDialog(): void {
  useStore.setState({ dialog: null });
}

export const showGallery = async (): Promise<void> =>
  showDialog((await import('../examples/GalleryDialog.tsx')).GalleryDialog);
export const showDrafts = async (): Promise<void> =>
  showDialog((await import('../drafts/DraftsDialog.tsx')).DraftsDialog);
export const showGates = async (): Promise<void> =>
  showDialog((await import('../toolbar/GatesDialog.tsx')).GatesDialog);
export const showKeys = async (): Promise<void> => showDialog((await import('./KeysDialog.tsx')).KeysDialog);
