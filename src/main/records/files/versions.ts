import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import type { FileRecord, KeptVersion } from '../../../shared/model/kept-files.ts';
import { Refusal } from '../../../shared/model/refusal.ts';
import type { Store } from '../../store/store.ts';
import { isOpenable } from './file-type.ts';
import { keysOf, MANIFEST, readManifest } from './manifest.ts';
import { staysInside } from './paths.ts';

/** A record's kept files in every folder that this store has fetched into, newest first. */
export async function keptVersionsOf(store: Store, record: FileRecord): Promise<KeptVersion[]> {
  const [identity, row] = keysOf(record.url, record);
  // A manifest may be long, so only the lines that hold the file's path or the record's id are parsed.
  const hints = [new URL(record.url).pathname, `"id":${record.id},`];
  const found = new Map<string, KeptVersion>();
  for (const folder of store.keptFolders.paths()) {
    for await (const file of readManifest(folder, (line) => hints.some((hint) => line.includes(hint)))) {
      const keys = keysOf(file.url, file.record);
      if (keys[0] !== identity && keys[1] !== row) continue;
      const { path, sha256, size, fetchedAt } = file;
      const place = join(folder, path);
      found.set(place, { folder, path, sha256, size, fetchedAt, missing: !existsSync(place) });
    }
  }
  return [...found.values()].sort((a, b) => b.fetchedAt.localeCompare(a.fetchedAt));
}

/** The window names only folders that the operator has picked or fetched into. */
export function checkKeptFolder(store: Store, folder: string): void {
  if (!store.keptFolders.paths().includes(folder)) throw new Refusal('Choose the folder again.');
}

/** Where a kept file is, and whether it is of a type that is safe to open. Without `path`, the folder's manifest. */
export async function locateKept(store: Store, folder: string, path = MANIFEST) {
  checkKeptFolder(store, folder);
  const place = join(folder, path);
  const isThere = staysInside(path) && (await realpath(place).catch(() => undefined)) === place;
  if (!isThere) throw new Refusal(`${place} is not there.`);
  return { place, openable: isOpenable(path) };
}
