import type { LedgerEntry } from '../../shared/model/ledger.ts';
import { KiB } from '../../shared/model/limits.ts';
import { decompress } from './decompress.ts';
import type { Envelope } from './envelope.ts';
import { explain } from './failures.ts';
import { type Answer, type Denied, NOT_NEEDED, type Request, RequestFailed } from './messages.ts';
import type { Incoming } from './transport.ts';

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** A file's clock starts again with each so many bytes, so that a large one may be slow, and none may drip. */
const FILE_BYTES_PER_TIMEOUT = 64 * KiB;

function withoutCookies(received: Incoming['headers']): Record<string, string> {
  const kept = Object.entries(received).filter(([name]) => !name.startsWith('set-cookie'));
  return Object.fromEntries(kept.map(([name, value = '']) => [name, Array.isArray(value) ? value.join(', ') : value]));
}

function locationOf({ status, headers }: Incoming, from: URL): string | undefined {
  const [location] = [headers.location ?? []].flat();
  if (!REDIRECTS.has(status) || location === undefined) return undefined;
  // Headers arrive as Latin-1; a byte above ASCII goes back out as that byte.
  const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  const target = URL.parse(escaped, from.href);
  if (target) target.hash = '';
  return target?.href;
}

/** One request, from its place in the queue to its last byte: its clock, its size cap and its ledger entry. */
export class Exchange {
  readonly entry: LedgerEntry;
  readonly #abort = new AbortController();
  readonly #envelope: Envelope;
  readonly #onEnd: (() => void)[] = [];
  #timer: NodeJS.Timeout | undefined;
  #sent = false;
  #reading = false;
  #waited = 0;
  #restartClockAt = Number.POSITIVE_INFINITY;
  #waitingSince: number | undefined;

  constructor(envelope: Envelope, entry: LedgerEntry) {
    this.#envelope = envelope;
    this.entry = entry;
  }

  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  get isUnread(): boolean {
    return !this.#reading && !this.signal.aborted;
  }

  /** For work that cannot be called off, such as a DNS lookup. */
  unlessEnded<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.onEnd(() => reject(this.signal.reason));
      work.then(resolve, reject);
    });
  }

  onEnd(callback: () => void): void {
    if (this.signal.aborted) callback();
    else this.#onEnd.push(callback);
  }

  /** Starts the clock. It runs while we wait on the host, and not while a reader keeps the host waiting. */
  start(): void {
    this.#sent = true;
    this.#waitingSince = this.#envelope.now;
    this.#watchClock();
  }

  /** Ends the exchange once, for whatever reason comes first. Without one, it ended well. */
  end(reason?: Denied | RequestFailed): void {
    if (this.signal.aborted) return;
    clearTimeout(this.#timer);
    const { entry } = this;
    entry.endedAt = this.#envelope.elapsed;
    if (reason instanceof RequestFailed) entry.failure = reason.failure;
    else if (reason && this.#sent) entry.cut = true;
    else if (reason) entry.denied = { reason: reason.reason, message: reason.message };
    this.#abort.abort(reason ?? NOT_NEEDED);
    for (const callback of this.#onEnd) callback();
  }

  abandon(): void {
    this.end(NOT_NEEDED);
  }

  /** Ends the exchange on an error, and gives the error that its caller should see. */
  fail(error: unknown, url: URL | undefined): Denied | RequestFailed {
    this.end(explain(error, url));
    return this.signal.reason;
  }

  answer(incoming: Incoming, url: URL, request: Request): Answer {
    const { prefix = Number.POSITIVE_INFINITY, raw = false } = request;
    this.#stopClock();
    const headers = withoutCookies(incoming.headers);
    this.#envelope.recordHead(this.entry, incoming.status, headers);
    // An error's body may be read into memory, so it keeps a page's limit.
    const maxFileBytes = incoming.status === 200 ? request.maxFileBytes : undefined;
    if (maxFileBytes) this.#restartClockAt = FILE_BYTES_PER_TIMEOUT;
    const cap = Math.min(prefix, maxFileBytes ?? this.#envelope.limits.maxParseBytes);
    const { entry } = this;
    return {
      request: entry.id,
      url: url.href,
      status: incoming.status,
      headers,
      location: locationOf(incoming, url),
      body: this.#meter(decompress(incoming.body, headers['content-encoding'] ?? '', raw, cap), cap, url),
      get cut() {
        return entry.cut ?? false;
      },
      cancel: () => this.abandon(),
    };
  }

  async *#meter(body: AsyncIterable<Uint8Array>, cap: number, url: URL): AsyncGenerator<Uint8Array> {
    try {
      this.#reading = true;
      this.#waitingSince = this.#envelope.now;
      for await (const chunk of body) {
        this.#stopClock();
        this.signal.throwIfAborted();
        const room = cap - this.entry.bytes;
        this.#envelope.chargeBytes(this.entry, Math.min(chunk.length, room));
        if (chunk.length > room) {
          this.abandon();
          if (room) yield chunk.subarray(0, room);
          return;
        }
        if (this.entry.bytes >= this.#restartClockAt) {
          this.#waited = 0;
          this.#restartClockAt = this.entry.bytes + FILE_BYTES_PER_TIMEOUT;
        }
        yield chunk;
        this.#waitingSince = this.#envelope.now;
      }
      this.end();
    } catch (error) {
      throw this.fail(error, url);
    } finally {
      this.abandon();
    }
  }

  #stopClock(): void {
    this.#waited += this.#envelope.now - (this.#waitingSince ?? this.#envelope.now);
    this.#waitingSince = undefined;
  }

  #watchClock(): void {
    const { timeout } = this.#envelope.limits;
    const now = this.#envelope.now;
    const left = timeout * 1000 - this.#waited - (now - (this.#waitingSince ?? now));
    if (left > 0) {
      this.#timer = setTimeout(() => this.#watchClock(), Math.min(Math.max(left, 20), 60_000));
      return;
    }
    const stage = this.entry.status ? 'finish its answer' : 'answer';
    this.end(new RequestFailed('timeout', `The host did not ${stage} within ${timeout} s.`));
  }
}
