import { on } from 'node:events';
import { enableCompileCache } from 'node:module';
import { type MessagePort, parentPort } from 'node:worker_threads';

async function serve(port: MessagePort): Promise<void> {
  // The cache is switched on for each thread, and before the parser and the strategies load.
  enableCompileCache();
  const { read } = await import('./reading.ts');
  const messages = on(port, 'message');
  port.postMessage('ready');
  for await (const [response] of messages) port.postMessage(await read(response));
}

if (parentPort) void serve(parentPort);
