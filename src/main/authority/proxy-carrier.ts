import { EnvHttpProxyAgent } from 'undici';
import { type Carrier, type Connecting, MAX_HEADER_BYTES } from './carrier.ts';

/** undici, since Node's own proxy support goes direct, without a word, for a kind of proxy that it does not know. */
export function proxyCarrier(connecting: Connecting): Carrier {
  const agent = new EnvHttpProxyAgent({
    // HTTP/2 resends a refused stream by itself, which the ledger would not see.
    allowH2: false,
    connect: { ...connecting, allowH2: false },
    maxHeaderSize: MAX_HEADER_BYTES,
    headersTimeout: 0,
    bodyTimeout: 0,
  });
  return {
    async send({ url: { origin, pathname, search }, ...outgoing }, signal) {
      const answer = await agent.request({ origin, path: pathname + search, ...outgoing, idempotent: false, signal });
      // Whoever reads the body meets its error.
      return { status: answer.statusCode, headers: answer.headers, body: answer.body.on('error', () => {}) };
    },
    close: () => agent.destroy(() => {}),
  };
}
