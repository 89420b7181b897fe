import type { Readable } from 'node:stream';
import { setImmediate as nextTick } from 'node:timers/promises';
import type { Dispatcher } from 'undici';
import { RequestFailed } from './messages.ts';
import type { Resolver } from './resolver.ts';
import { findRoute, type Route } from './route.ts';

export interface Outgoing {
  url: URL;
  method: 'GET' | 'HEAD' | 'POST';
  headers: Record<string, string>;
  body: string | undefined;
  /** Read the answer as a browser would, on a connection of its own. */
  lenient: boolean;
}

export interface Incoming {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: AsyncIterable<Uint8Array>;
}

/** A far host's handshake is time to spare as well. */
const UNDER_WAY_BY_MS = 20;

/** Throws only after the last byte that arrived, so that a broken body keeps its start. */
async function* untilBroken(body: Readable): AsyncGenerator<Uint8Array> {
  try {
    yield* body;
  } catch (error) {
    if (body.readableLength) yield body.read();
    throw error;
  }
}

/** undici reports a head that states the length twice as it does a body that is too short. */
function ofHead(error: NodeJS.ErrnoException): never {
  if (error.code !== 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH') throw error;
  throw new RequestFailed('malformed-http', 'The answer is malformed HTTP (it states its length twice).');
}

/** One request, once, to an address that the resolver admits. */
export class Transport {
  readonly #routes = new Map<string, Promise<Route>>();
  readonly #dispatchers = new Map<string, Promise<Dispatcher>>();
  readonly #underWay = Promise.withResolvers<void>();
  readonly #resolver: Resolver;
  readonly #intermediates: string[] | undefined;
  /** undici reuses a connection only a tick after its answer has ended, and until then would open another. */
  #connectionFreed: Promise<void> | undefined;

  constructor(resolver: Resolver, intermediates: string[] | undefined) {
    this.#resolver = resolver;
    this.#intermediates = intermediates;
  }

  get underWay(): Promise<void> {
    return this.#underWay.promise;
  }

  route(url: URL): Promise<Route> {
    const route = this.#routes.get(url.origin) ?? findRoute(url, this.#resolver);
    this.#routes.set(url.origin, route);
    return route;
  }

  /** Aborting `signal` fails the call, or the body. */
  async send({ url, lenient, ...outgoing }: Outgoing, signal: AbortSignal): Promise<Incoming> {
    const { origin, pathname, search } = url;
    const key = `${origin} ${lenient}`;
    const opening = this.#dispatchers.get(key) ?? this.#open(url, lenient);
    this.#dispatchers.set(key, opening);
    const options = { origin, path: pathname + search, ...outgoing, idempotent: false, reset: lenient, signal };
    const [dispatcher] = await Promise.all([opening, this.#connectionFreed]);
    const { statusCode, headers, body } = await dispatcher.request(options).catch(ofHead);
    body.on('end', () => {
      this.#connectionFreed = nextTick();
    });
    // Whoever reads the body meets its error.
    return { status: statusCode, headers, body: untilBroken(body.on('error', () => {})) };
  }

  close(): void {
    for (const opening of this.#dispatchers.values()) opening.then((each) => each.destroy()).catch(() => {});
  }

  async #open(url: URL, lenient: boolean): Promise<Dispatcher> {
    const tls = url.protocol === 'https:' && {
      secureContext: (await import('./trust.ts')).trustStore(this.#intermediates),
      // Said outright, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn verification off.
      rejectUnauthorized: true,
    };
    const around = lenient ? (await import('./lenient.ts')).leniently : undefined;
    const route = await this.route(url);
    setTimeout(this.#underWay.resolve, UNDER_WAY_BY_MS).unref();
    return route.open({ ...tls }, around).once('connect', () => setImmediate(this.#underWay.resolve));
  }
}
