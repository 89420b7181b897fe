import type { DenialReason, Failure, FailureCause } from '../../shared/model/ledger.ts';
import { seemsUnfinished } from './unfinished.ts';

export interface Request {
  url: string;
  /** Shown in the ledger. */
  purpose?: string;
  /** Sent by POST as a form. Only for a strategy's own read-only paging. */
  form?: Record<string, string>;
  /** Sent by POST as JSON. Only for a strategy's own read-only paging. */
  json?: unknown;
  headers?: Record<string, string>;
  /** Ask for the headers alone, by HEAD. */
  head?: boolean;
  /** Read at most this many bytes, then abandon the download. */
  prefix?: number;
  /** For a file that is streamed to disk: its size limit, in place of a page's. The time-out then bounds only stalls. */
  maxFileBytes?: number;
  /** Leave a gzip file as it is. Content-Encoding is undone regardless. */
  raw?: boolean;
  /** Never send it again, whatever comes of it. */
  once?: boolean;
}

export interface ResponseHead {
  /** The ledger entry. */
  request: number;
  url: string;
  status: number;
  /** Names are lower case. Cookies are left out. */
  headers: Record<string, string>;
  /** Where a redirect points, as an absolute address of any scheme. It has not been followed. */
  location?: string;
}

/** A bounded stream. Read it or cancel it: until then it holds one of the requests in flight. */
export interface Answer extends ResponseHead {
  /** Decompressed. Ends early at a size cap, and throws `RequestFailed` or `Denied` when it breaks. */
  body: AsyncIterable<Uint8Array>;
  /** Whether a size cap ended the body. Read it after the body. */
  readonly cut: boolean;
  cancel(): void;
}

/** The answer to a request that has been resent as often as its head needed. */
export interface Reply extends Answer {
  /** For a body that broke: waits, and asks again. Gives nothing once the request has had all its tries. */
  resend(failure: RequestFailed): Promise<Reply | undefined>;
}

/** A bounded response, read into memory. */
export interface Fetched extends ResponseHead {
  bytes: Uint8Array;
  /** The body is not whole: it reached a size cap, or `broken` says what ended it. */
  cut: boolean;
  broken?: Denied | RequestFailed;
}

/** The authority would not send the request, or would not read on. */
export class Denied extends Error {
  readonly reason: DenialReason;

  constructor(reason: DenialReason, message: string) {
    super(message);
    this.reason = reason;
  }
}

export const NOT_NEEDED = new Denied('cancelled', 'It was no longer needed.');

/** No usable response came. */
export class RequestFailed extends Error {
  override readonly cause: FailureCause;

  constructor(cause: FailureCause, message: string) {
    super(message);
    this.cause = cause;
  }

  get failure(): Failure {
    return { cause: this.cause, message: this.message };
  }
}

export const isRequestError = (error: unknown): error is Denied | RequestFailed =>
  error instanceof Denied || error instanceof RequestFailed;

export const isPost = (request: Request): boolean => request.form !== undefined || request.json !== undefined;

/** A body that breaks off keeps what came. */
export async function readOnce(reply: Answer): Promise<Fetched> {
  const { request, url, status, headers, location } = reply;
  const chunks: Uint8Array[] = [];
  let broken: Fetched['broken'];
  try {
    for await (const chunk of reply.body) chunks.push(chunk);
  } catch (error) {
    if (!isRequestError(error)) throw error;
    broken = error;
  }
  return { request, url, status, headers, location, bytes: Buffer.concat(chunks), cut: reply.cut || !!broken, broken };
}

/** Clocks and tokens make two copies of one page differ in length by up to this share. */
const LEEWAY = 0.01;

/**
 * Reads a reply into memory, and asks again if its body breaks off or seems to. If that fails too, it keeps what came.
 * `doubted` is the length of an earlier answer that seemed to: when two agree, that is how the host has it.
 */
export async function collect(reply: Reply, doubted?: number): Promise<Fetched> {
  let response = await readOnce(reply);
  const { length } = response.bytes;
  const doubt = seemsUnfinished(response);
  const failure = doubt ? new RequestFailed('reset', 'The answer stops short of its end.') : response.broken;
  if (!(failure instanceof RequestFailed)) return response;
  const agrees = doubt && doubted !== undefined && Math.abs(length - doubted) <= length * LEEWAY;
  if (doubt === 'sure' || (doubted !== undefined && !agrees)) response = { ...response, cut: true, broken: failure };
  if (agrees) return response;
  try {
    const again = await reply.resend(failure);
    return again ? await collect(again, doubt ? length : doubted) : response;
  } catch (error) {
    if (!isRequestError(error)) throw error;
    return response;
  }
}

/** A response that has been read already, as the last reply that its request will get. */
export function replay({ bytes, broken, ...head }: Fetched): Reply {
  async function* body(): AsyncGenerator<Uint8Array> {
    if (bytes.length) yield bytes;
    if (broken) throw broken;
  }
  return { ...head, body: body(), cancel: () => {}, resend: async () => undefined };
}
