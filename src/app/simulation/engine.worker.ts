import { simulate } from '../../engine/simulate.ts';
import { answerRequests } from './answer-requests.ts';
import type { Request } from './simulator.ts';

answerRequests(({ text, options }: Request) => simulate(text, options));
