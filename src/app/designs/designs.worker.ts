import { compareDesigns } from '../../analysis/designs/compare-designs.ts';
import { answerRequests } from '../simulation/answer-requests.ts';

answerRequests((request: Parameters<typeof compareDesigns>) => compareDesigns(...request));
