import type { FileRecord } from '../../../shared/model/kept-files.ts';

/** In UTF-8. A usual path then stays within the 260 characters that many Windows programs take. */
const MAX_FOLDER_BYTES = 64;
const MAX_NAME_BYTES = 90;

/** What Windows forbids, what a shell would act on, and what cannot be seen or reorders a line. */
const UNSAFE = /[<>:"/\\|?*$`~\p{C}\p{Z}]+/gu;
/** Windows drops a closing dot or space. A leading dot hides a file, and a leading dash reads as an option. */
const UNSAFE_EDGES = /^[\s.-]+|(?<![\s.])[\s.]+$/g;
const DEVICE_NAME = /^(?:con|prn|aux|nul|(?:com|lpt)[\d¹²³])(?= *(?:\.|$))/i;
/** Words of a link that say nothing of its file. */
const FILLER = /\b(?:pdf|docx?|download|view|open|click|here|file|link)\b|[\d.,]{1,20} ?[km]b\b|[^\p{L}\p{N}]/giu;

/** A site's text as one part of a path that Windows, macOS and Linux all take. Empty if nothing is left of it. */
export function safeName(text: string, maxBytes = MAX_FOLDER_BYTES): string {
  const plain = text.normalize('NFC').replace(UNSAFE, ' ').replace(UNSAFE_EDGES, '');
  const { read } = new TextEncoder().encodeInto(plain, new Uint8Array(maxBytes));
  return plain.slice(0, read).replace(UNSAFE_EDGES, '').replace(DEVICE_NAME, '$&_');
}

/** The link's words, unless they only say "Download" or repeat the kind; then the file's own name. */
function nameOf({ title = '', kind }: FileRecord, fileName: string): string {
  const words = title.toLowerCase().replace(FILLER, '');
  const name = words && words !== kind ? title.replace(/\.(?:pdf|docx?|xlsx?)$/i, '') : fileName;
  return name.toLowerCase() === kind ? '' : safeName(name, MAX_NAME_BYTES);
}

/** `source/body/year/date kind - name`, with no extension. `fileName` is the site's name for it, also with none. */
export function stemFor(record: FileRecord, fileName: string): string {
  const { source, body = '', date, period, kind } = record;
  const when = safeName(date ?? period ?? '');
  const name = [[when, kind].filter(Boolean).join(' '), nameOf(record, fileName)].filter(Boolean).join(' - ');
  const year = /^\d{4}/.exec(when)?.[0] ?? 'Undated';
  return [safeName(source) || 'source', safeName(body), year, name || 'file'].filter(Boolean).join('/');
}

/** The stem that puts a record's `number`th version beside the one at `path`. */
export const stemOfVersion = (path: string, number: number): string =>
  `${path.replace(/(?: \(version \d+\))?\.[^./]+$/, '')} (version ${number})`;

/** Whether a manifest's path stays in its folder. Anyone may have edited the manifest. */
export const staysInside = (path: string): boolean =>
  path.split('/').every((part) => !!part && !/^\.|[\\:\0]/.test(part));

/** Paths with one key are one file on Windows or macOS. */
export const pathKey = (path: string): string => path.normalize('NFD').toUpperCase();
