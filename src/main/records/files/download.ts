import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import type { FileRecord } from '../../../shared/model/kept-files.ts';
import { KiB } from '../../../shared/model/limits.ts';
import { formatBytes } from '../../../shared/wording/format.ts';
import { peek } from '../../authority/decompress.ts';
import { type Reply, RequestFailed } from '../../authority/messages.ts';
import { challengeHeader } from '../../page/bot-walls.ts';
import type { FileName } from './file-type.ts';
import { identify } from './identify.ts';
import { NotKept } from './not-kept.ts';

/** Enough of a page to hold its title, and most often its form. */
const IDENTIFIED_BY_BYTES = 64 * KiB;
const PDF_END_WITHIN = 2 * KiB;

/** A whole file that lies at `draft`, and is not yet in the folder. */
export interface Download extends FileName {
  draft: string;
  sha256: string;
  size: number;
  finalUrl: string;
  etag?: string;
  lastModified?: string;
}

export interface DownloadOptions {
  record: FileRecord;
  draft: string;
  maxFileBytes: number;
  onBytes: (count: number) => void;
}

const tooLarge = (limit: number): NotKept => new NotKept('too-large', `It is larger than ${formatBytes(limit)}.`);

function checkHead({ status, headers }: Reply, maxFileBytes: number): void {
  const wall = challengeHeader(headers);
  if (wall) throw new NotKept('stand-in', `A bot wall answered (${wall[0]}).`);
  if (status !== 200) throw new NotKept(status === 404 || status === 410 ? 'gone' : 'failed', `It answers ${status}.`);
  if (Number(headers['content-length']) > maxFileBytes) throw tooLarge(maxFileBytes);
}

async function streamToDisk(
  reply: Reply,
  { record, draft, maxFileBytes, onBytes }: DownloadOptions,
): Promise<Download> {
  checkHead(reply, maxFileBytes);
  const { headers } = reply;
  const { start, whole } = await peek(reply.body, IDENTIFIED_BY_BYTES);
  if (reply.cut) throw tooLarge(maxFileBytes);
  const name = identify(record, reply, start);
  const hash = createHash('sha256');
  let size = 0;
  await using file = await open(draft, 'w+');
  for await (const chunk of whole) {
    hash.update(chunk);
    size += chunk.length;
    onBytes(chunk.length);
    await file.appendFile(chunk);
  }
  if (reply.cut) throw tooLarge(maxFileBytes);
  // An answer that ends by closing its connection looks whole wherever it breaks.
  if (name.extension === 'pdf' && !headers['content-length'] && !headers['transfer-encoding']) {
    const { buffer } = await file.read(Buffer.alloc(PDF_END_WITHIN), { position: Math.max(size - PDF_END_WITHIN, 0) });
    if (!buffer.includes('%%EOF')) throw new RequestFailed('reset', 'The file stops short of its end.');
  }
  await file.sync();
  const { etag, 'last-modified': lastModified } = headers;
  return { ...name, draft, sha256: hash.digest('hex'), size, finalUrl: reply.url, etag, lastModified };
}

/** Streams an answer to `draft`, and asks again if it breaks off. */
export async function download(reply: Reply, options: DownloadOptions): Promise<Download> {
  let broken: RequestFailed;
  try {
    return await streamToDisk(reply, options);
  } catch (error) {
    if (!(error instanceof RequestFailed)) throw error;
    broken = error;
  } finally {
    reply.cancel();
  }
  const again = await reply.resend(broken);
  if (!again) throw broken;
  return download(again, options);
}
