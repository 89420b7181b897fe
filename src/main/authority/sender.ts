import type { Grants } from '../../shared/model/grants.ts';
import { MAX_URL_LENGTH } from '../../shared/model/limits.ts';
import { Cookies } from './cookies.ts';
import type { Envelope } from './envelope.ts';
import { Exchange } from './exchange.ts';
import { Gate, type Waits } from './gate.ts';
import { type Answer, type Denied, isPost, type Request } from './messages.ts';
import { encode } from './requests.ts';
import { type Resolve, Resolver } from './resolver.ts';
import { bareHost } from './scope.ts';
import { Transport } from './transport.ts';

export interface SenderOptions {
  grants?: Grants;
  /** An address or e-mail for the User-Agent, so that a site's keeper can reach the operator. */
  contact?: string;
  /** The page whose link named this host, when the operator did not type it. */
  ledBy?: string;
  resolve?: Resolve;
  waits?: Waits;
}

/** One try of a request. */
export interface Try {
  request: Request;
  /** Gives the address to ask, or throws why it may not be asked. */
  check(address: string): URL;
  signal: AbortSignal | undefined;
  /** How many tries came before. */
  resends: number;
  /** Why it is sent again, for the ledger. */
  resent?: string;
  lenient: boolean;
}

/** Sends each try once: in the ledger, charged, at its turn, and with the job's cookies. */
export class Sender {
  readonly gate: Gate;
  readonly transport: Transport;
  readonly cookies = new Cookies();
  readonly #envelope: Envelope;
  readonly #contact: string | undefined;
  readonly #onTurn: () => void;
  readonly #open = new Set<Exchange>();

  constructor(envelope: Envelope, { grants = {}, contact, ledBy, resolve, waits }: SenderOptions, onTurn: () => void) {
    this.#onTurn = onTurn;
    this.#envelope = envelope;
    this.#contact = contact;
    this.gate = new Gate(envelope, waits);
    const resolver = new Resolver({ granted: grants.allowPrivate ?? false, ledBy }, resolve);
    this.transport = new Transport(resolver, grants.intermediates);
  }

  async send(attempt: Try): Promise<Answer> {
    const { request, resends, lenient } = attempt;
    const exchange = this.#begin(attempt);
    let url: URL | undefined;
    try {
      exchange.signal.throwIfAborted();
      url = attempt.check(request.url);
      this.#envelope.chargeRequest();
      const { server } = await exchange.unlessEnded(this.transport.route(url));
      const pass = this.gate.enter({ host: bareHost(url), server }, resends);
      exchange.onEnd(() => pass.leave());
      await pass.turn;
      this.#onTurn();
      const cookie = await this.cookies.header(url);
      exchange.signal.throwIfAborted();
      this.#envelope.checkBytes();

      const { headers, body } = encode(request, this.#contact);
      this.#envelope.recordSent(exchange.entry, headers);
      exchange.start();
      const outgoing = { url, method: exchange.entry.method, headers: { ...headers, ...cookie }, body, lenient };
      const incoming = await this.transport.send(outgoing, exchange.signal);
      this.cookies.keep(url, incoming.headers['set-cookie']);
      const answer = exchange.answer(incoming, url, request);
      pass.observe(answer);
      setImmediate(() => exchange.isUnread && pass.park());
      return answer;
    } catch (error) {
      throw exchange.fail(error, url);
    }
  }

  /** Ends every request that is waiting or in flight. */
  stop(reason: Denied): void {
    // Newest first, so that ending a request lets no waiting one through the gate.
    for (const exchange of [...this.#open].reverse()) exchange.end(reason);
  }

  #begin({ request, signal, resent }: Try): Exchange {
    const { purpose = 'request', url } = request;
    const reading = request.head ? 'HEAD' : 'GET';
    const noted = { purpose, method: isPost(request) ? 'POST' : reading, url: url.slice(0, MAX_URL_LENGTH) } as const;
    const exchange = new Exchange(this.#envelope, this.#envelope.enter(resent ? { ...noted, resent } : noted));
    const abandon = () => exchange.abandon();
    this.#open.add(exchange);
    signal?.addEventListener('abort', abandon);
    exchange.onEnd(() => {
      this.#open.delete(exchange);
      signal?.removeEventListener('abort', abandon);
    });
    if (signal?.aborted) abandon();
    return exchange;
  }
}
