declare module 'virtual:first-run' {
  /** The example that a first visit opens on, run by the engine during the build. */
  export const FIRST_RUN: { text: string; trace: import('../../trace/trace.ts').Trace };
}
