import { simulate } from '../../engine/simulate.ts';
import { messageOf } from '../message-of.ts';
import type { Reply, Request } from './simulator.ts';

const reply = (message: Reply): void => self.postMessage(message);

self.onmessage = ({ data: { text, options } }: MessageEvent<Request>) => {
  reply({ started: true });
  try {
    reply({ trace: simulate(text, options) });
  } catch (error) {
    reply({ failure: messageOf(error) });
  }
};
