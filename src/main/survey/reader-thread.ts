import { on } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { read } from './reading.ts';

if (parentPort) {
  const messages = on(parentPort, 'message');
  parentPort.postMessage('ready');
  for await (const [response] of messages) parentPort.postMessage(await read(response));
}
