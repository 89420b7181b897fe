import { sourcesToExport } from '../../src/main/sources/export-sources.ts';
import { prepareExport } from '../../src/main/sources/exports/prepare.ts';

/** The text of all Sources in a format. */
export async function exported(store, format) {
  const { files } = await prepareExport(store, sourcesToExport(store), format);
  return [...files].flatMap(({ text }) => [...text]).join('');
}
