import type { Saved } from '../../../shared/contract/define.ts';
import type { ScreenOptions } from '../../records/files/url-screen.ts';
import { type RecordsExport, saveRecords } from '../../sources/records/export-records.ts';
import type { Context } from './handler.ts';

/** Writes a list of records to the file that the operator picked. */
export async function save(
  { store, path, settings: { contact }, signal }: Context,
  make: (options: ScreenOptions) => Promise<RecordsExport>,
): Promise<Saved> {
  const exported = await make({ contact, signal });
  await saveRecords(store, exported, path);
  const { count, notes } = exported.outcome();
  return { path, count, notes: notes['LEFT-OUT'] };
}
