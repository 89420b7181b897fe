import type { Readable } from 'node:stream';
import type { Carrier, Connecting, Incoming, Outgoing } from './carrier.ts';
import { directCarrier } from './direct-carrier.ts';
import { EVERY_ADDRESS, isLoopback, type Resolver } from './resolver.ts';

/** A far host's handshake is time to spare as well. */
const UNDER_WAY_BY_MS = 20;

const proxied = (): boolean =>
  ['http_proxy', 'HTTP_PROXY', 'https_proxy', 'HTTPS_PROXY'].some((name) => process.env[name]);

/** Throws only after the last byte that arrived, so that a broken body keeps its start. */
async function* untilBroken(body: Readable): AsyncGenerator<Uint8Array> {
  try {
    yield* body;
  } catch (error) {
    if (body.readableLength) yield body.read();
    throw error;
  }
}

/** One request, once, to an address that the resolver admits. */
export class Transport {
  readonly #carriers = new Map<string, Promise<Carrier>>();
  readonly #underWay = Promise.withResolvers<void>();
  readonly #resolver: Resolver;
  readonly #intermediates: string[] | undefined;

  constructor(resolver: Resolver, intermediates: string[] | undefined) {
    this.#resolver = resolver;
    this.#intermediates = intermediates;
  }

  get underWay(): Promise<void> {
    return this.#underWay.promise;
  }

  /** Aborting `signal` fails the call, or the body. */
  async send(outgoing: Outgoing, signal: AbortSignal): Promise<Incoming> {
    const { url } = outgoing;
    const opening = this.#carriers.get(url.origin) ?? this.#open(url);
    this.#carriers.set(url.origin, opening);
    const carrier = await opening;
    signal.throwIfAborted();
    const { status, headers, body } = await carrier.send(outgoing, signal);
    return { status, headers, body: untilBroken(body) };
  }

  close(): void {
    for (const opening of this.#carriers.values()) opening.then((carrier) => carrier.close()).catch(() => {});
  }

  async #open(url: URL): Promise<Carrier> {
    await this.#resolver.admit(url.hostname);
    const tls = url.protocol === 'https:' && {
      secureContext: (await import('./trust.ts')).trustStore(this.#intermediates),
      // Said outright, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn verification off.
      rejectUnauthorized: true,
    };
    const connecting: Connecting = { ...tls, ...EVERY_ADDRESS, lookup: this.#resolver.lookup };
    // A proxy's loopback is not ours.
    const carrier =
      proxied() && !isLoopback(url.hostname)
        ? (await import('./proxy-carrier.ts')).proxyCarrier(connecting)
        : await directCarrier(url, connecting, () => setImmediate(this.#underWay.resolve));
    setTimeout(this.#underWay.resolve, UNDER_WAY_BY_MS).unref();
    return carrier;
  }
}
