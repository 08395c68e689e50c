import { create, type StateCreator } from 'zustand';
import { type FocusSlice, focusSlice } from './focus.ts';
import { type FrameSlice, frameSlice } from './frame.ts';
import { type RunSlice, runSlice } from './run.ts';
import { type TextSlice, textSlice } from './text.ts';

export type AppState = TextSlice & RunSlice & FocusSlice & FrameSlice;
export type Slice<State> = StateCreator<AppState, [], [], State>;

export const useStore = create<AppState>()((...store) => ({
  ...textSlice(...store),
  ...runSlice(...store),
  ...focusSlice(...store),
  ...frameSlice(...store),
}));
