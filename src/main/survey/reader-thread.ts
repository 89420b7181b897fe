import { on } from 'node:events';
import { type MessagePort, parentPort } from 'node:worker_threads';
import { read } from './reading.ts';

async function serve(port: MessagePort): Promise<void> {
  const messages = on(port, 'message');
  port.postMessage('ready');
  for await (const [response] of messages) port.postMessage(await read(response));
}

if (parentPort) void serve(parentPort);
