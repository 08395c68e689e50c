import { expose } from 'comlink';
import { compareDesigns } from '../../analysis/designs/compare-designs.ts';

expose(compareDesigns);
