import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { HOST_LIST_LIMITS, type HostListReading } from '../../shared/model/host-list.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import { withoutPasswords } from '../../shared/model/seed-address.ts';
import { formatBytes, formatNumber } from '../../shared/wording/format.ts';
import { asTable, linesOf, occursOver } from './delimited.ts';
import { Gathering } from './gathering.ts';
import { readTables } from './table.ts';
import { UNDECODED } from './written-hosts.ts';

const TOO_LARGE = `The list is larger than ${formatBytes(HOST_LIST_LIMITS.bytes)}. Split it, or keep only its hosts.`;

const SHOWN_LENGTH = 80;

function refuseUnlessText(text: string): void {
  if (text.includes('\0') || text.startsWith('%PDF-')) {
    throw new Refusal(
      'It holds binary data, and is no xlsx workbook. Save it as CSV (UTF-8) or xlsx, or paste its text.',
    );
  }
  if (['\n', '\r'].some((end) => occursOver(text, end, HOST_LIST_LIMITS.lines))) {
    throw new Refusal(`The list has more than ${formatNumber(HOST_LIST_LIMITS.lines)} lines. Split it.`);
  }
}

/** A guess at the encoding could misspell a body's name for good. */
function refuseUndecoded(text: string, encoding: string): void {
  const lines = linesOf(text);
  const at = lines.findIndex((line) => line.includes(UNDECODED));
  const cell = withoutPasswords(lines[at] ?? '')
    .split(/[,;\t]/)
    .find((each) => each.includes(UNDECODED));
  throw new Refusal(
    `Line ${formatNumber(at + 1)} is not ${encoding.toUpperCase()} text${cell ? `: "${cell.slice(0, SHOWN_LENGTH)}"` : ''}. ` +
      `Excel's plain CSV has another encoding, most often Windows-1252. Save it as "CSV UTF-8" or xlsx, ` +
      'or use `leadline investigate --encoding windows-1252`.',
  );
}

function readText(text: string, column: string | undefined): HostListReading {
  const rows = asTable(text, column !== undefined);
  if (rows) return readTables([{ rows }], column);
  const gathering = new Gathering();
  for (const [at, line] of linesOf(text).entries()) {
    if (line.trimStart().startsWith('#')) gathering.skip(at + 1, line, 'it is a comment');
    else if (/[^\s,;"]/.test(line) && !gathering.take(at + 1, line)) gathering.skip(at + 1, line, 'it holds no host');
  }
  return gathering.list;
}

/**
 * The hosts in pasted text or in a file's bytes: a list, prose, CSV, TSV or xlsx. `column` is a heading, a letter or a
 * number. Throws a `Refusal` on a file of another kind, an unknown column, or input past `HOST_LIST_LIMITS`.
 */
export async function readHostList(
  input: string | Uint8Array,
  column?: string,
  encoding = 'utf-8',
): Promise<HostListReading> {
  if (input.length > HOST_LIST_LIMITS.bytes) throw new Refusal(TOO_LARGE);
  if (typeof input !== 'string' && Buffer.from(input.subarray(0, 4)).toString('latin1') === 'PK\x03\x04') {
    const { sheetsOf } = await import('./workbook.ts');
    return readTables(await sheetsOf(input), column);
  }
  const text = typeof input === 'string' ? input : legacyHookDecode(input, encoding);
  refuseUnlessText(text);
  // Sound text may hold the mark too, where another program lost a letter.
  if (typeof input !== 'string' && text.includes(UNDECODED) && !isUtf8(input)) refuseUndecoded(text, encoding);
  return readText(text, column);
}

/** The bytes of a file or a pipe. It stops reading as soon as they are too many. */
export async function listBytes(stream: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of stream) {
    length += chunk.length;
    if (length > HOST_LIST_LIMITS.bytes) throw new Refusal(TOO_LARGE);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
