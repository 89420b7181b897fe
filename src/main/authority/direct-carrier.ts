import { Agent, type IncomingMessage, request } from 'node:http';
import { type Carrier, type Connecting, MAX_HEADER_BYTES } from './carrier.ts';

/** Under the 5 s after which many servers hang up, since a request that meets that is lost. */
const IDLE_MS = 4000;
const POOLING = { ALPNProtocols: ['http/1.1'], keepAlive: true, timeout: IDLE_MS };
const PARSING = { maxHeaderSize: MAX_HEADER_BYTES, insecureHTTPParser: false };

/** Node's own client, which is ready sooner than undici and needs less memory. */
export async function directCarrier(origin: URL, connecting: Connecting, onSent: () => void): Promise<Carrier> {
  const Pool = origin.protocol === 'https:' ? (await import('node:https')).Agent : Agent;
  const agent = new Pool({ ...connecting, ...POOLING });
  return {
    send: ({ url, method, headers, body }, signal) =>
      new Promise((resolve, reject) => {
        let answer: IncomingMessage | undefined;
        const sent = request(url, { agent, method, headers, ...PARSING });
        sent.on('finish', onSent);
        sent.on('response', (response) => {
          answer = response;
          resolve({ status: response.statusCode ?? 0, headers: response.headersDistinct, body: response });
        });
        sent.on('error', (error: NodeJS.ErrnoException) => {
          reject(error);
          // Some servers end a whole body of no stated length with a reset. Node knows when one was cut short.
          if (!answer?.complete && error.code !== 'ECONNRESET') answer?.destroy(error);
        });
        // Node gives neither an answer nor an error for a 101.
        sent.on('close', () => answer ?? reject(new Error('bad response')));
        // The body itself is failed: closing only its connection would end one of no stated length as if it were whole.
        signal.addEventListener('abort', () => (answer ?? sent).destroy(signal.reason));
        sent.end(body);
      }),
    close: () => agent.destroy(),
  };
}
