import { Readable } from 'node:stream';
import type { Dispatcher } from 'undici';
import Agent from 'undici/lib/dispatcher/agent.js';
import { KiB } from '../../shared/limits.ts';
import { EVERY_ADDRESS, isLoopback, type Resolver } from './resolver.ts';

export interface Outgoing {
  url: URL;
  method: 'GET' | 'POST';
  headers: Record<string, string>;
  body: string | undefined;
}

export interface Incoming {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  /** The bytes on the wire. It throws after the last byte that arrived, so a broken body keeps its start. */
  body: AsyncIterable<Uint8Array>;
}

const proxied = (): boolean =>
  ['http_proxy', 'HTTP_PROXY', 'https_proxy', 'HTTPS_PROXY'].some((name) => process.env[name]);

/** One request, once: undici with nothing that redirects, retries or resends. */
export class Transport {
  readonly #dispatchers = new Map<string, Promise<Dispatcher>>();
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

  /** Aborting `signal` fails the call, or the body, with the signal's reason. */
  async send({ url, method, headers, body }: Outgoing, signal: AbortSignal): Promise<Incoming> {
    const opening = this.#dispatchers.get(url.origin) ?? this.#open(url);
    this.#dispatchers.set(url.origin, opening);
    const dispatcher = await opening;
    signal.throwIfAborted();

    const head = Promise.withResolvers<Incoming>();
    let controller: Dispatcher.DispatchController | undefined;
    let broken: Error | undefined;
    let ended = false;
    const wire = new Readable({ highWaterMark: 256 * KiB, read: () => controller?.resume() });
    const end = (error?: Error): void => {
      if (ended) return;
      ended = true;
      broken = error;
      if (error) head.reject(error);
      wire.push(null);
    };
    async function* chunks(): AsyncGenerator<Uint8Array> {
      yield* wire;
      if (broken) throw broken;
    }

    signal.addEventListener('abort', () => {
      if (!ended) controller?.abort(signal.reason);
      end(signal.reason);
    });
    // A far host's handshake is time to spare as well.
    setTimeout(this.#underWay.resolve, 20).unref();
    dispatcher.dispatch(
      { origin: url.origin, path: url.pathname + url.search, method, headers, body: body ?? null, idempotent: false },
      {
        onRequestStart: (started) => {
          setImmediate(this.#underWay.resolve);
          controller = started;
          if (signal.aborted) started.abort(signal.reason);
        },
        onResponseStart(_, status, received) {
          if (status >= 200) head.resolve({ status, headers: received, body: chunks() });
        },
        onResponseData(flow, chunk) {
          if (!ended && !wire.push(chunk)) flow.pause();
        },
        onResponseEnd: () => end(),
        onResponseError: (_, error) => end(error),
      },
    );
    return head.promise;
  }

  close(): void {
    for (const opening of this.#dispatchers.values())
      opening.then((dispatcher) => dispatcher.destroy()).catch(() => {});
  }

  async #open(url: URL): Promise<Dispatcher> {
    await this.#resolver.admit(url.hostname);
    const tls = url.protocol === 'https:' && {
      secureContext: (await import('./trust.ts')).trustStore(this.#intermediates),
      // Said outright, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn verification off.
      rejectUnauthorized: true,
    };
    const options = {
      // HTTP/2 resends a refused stream by itself, which the ledger would not see.
      allowH2: false,
      maxHeaderSize: 64 * KiB,
      // The authority keeps the time.
      headersTimeout: 0,
      bodyTimeout: 0,
      connect: { ...tls, allowH2: false, ...EVERY_ADDRESS, lookup: this.#resolver.lookup },
    };
    // A proxy's loopback is not ours.
    if (!proxied() || isLoopback(url.hostname)) return new Agent(options);
    const { EnvHttpProxyAgent } = await import('undici');
    return new EnvHttpProxyAgent(options);
  }
}
