import { barePods } from './bare-pods.ts';
import type { PluginDefinition } from './plugin.ts';

/** In the order in which they admit a pod. */
export const PLUGINS: PluginDefinition[] = [barePods];
