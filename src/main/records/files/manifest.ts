import {
  appendFileSync,
  closeSync,
  createReadStream,
  existsSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
} from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { FileRecord, KeptFile } from '../../../shared/model/kept-files.ts';
import { jsonLine } from '../../../shared/wording/format.ts';
import { identityOf } from '../../history/identity.ts';
import { staysInside } from './paths.ts';

export const MANIFEST = 'manifest.jsonl';
const NEWLINE = 0x0a;

/** The two names of a record: its file's address, and its row in the store, which outlasts a change of address. */
export const keysOf = (url: string, { id, firstSeen }: Pick<FileRecord, 'id' | 'firstSeen'>): [string, string] => [
  identityOf(url),
  `${id} ${firstSeen}`,
];

function parseLine(line: string): KeptFile | undefined {
  try {
    const file: KeptFile = JSON.parse(line);
    return URL.canParse(file.url) && staysInside(file.path) && file.sha256 && file.record ? file : undefined;
  } catch {
    return undefined;
  }
}

/** A folder's kept files, oldest first. A line that cannot be read is passed over, so its file is fetched again. */
export async function* readManifest(folder: string, isWanted = (_line: string) => true): AsyncGenerator<KeptFile> {
  const path = join(folder, MANIFEST);
  if (!existsSync(path)) return;
  for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Number.POSITIVE_INFINITY })) {
    const file = isWanted(line) && parseLine(line);
    if (file) yield file;
  }
}

/** Adds a whole line or none. Only the holder of the folder's lock may call it. */
export function appendToManifest(folder: string, file: KeptFile): void {
  const descriptor = openSync(join(folder, MANIFEST), 'a+');
  const { size } = fstatSync(descriptor);
  try {
    // An editor, or a power cut, may have left the last line open.
    const last = Buffer.of(NEWLINE);
    if (size) readSync(descriptor, last, 0, 1, size - 1);
    appendFileSync(descriptor, (last[0] === NEWLINE ? '' : '\n') + jsonLine(file));
  } catch (error) {
    ftruncateSync(descriptor, size);
    throw error;
  } finally {
    closeSync(descriptor);
  }
}
