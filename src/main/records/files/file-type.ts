import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { ContentKind } from '../../../shared/model/report.ts';
import type { ResponseHead } from '../../authority/messages.ts';
import { nameInQuery } from '../../page/documents.ts';

/** The files that are text, by what their bytes must look like. */
const TEXT_EXTENSIONS: Partial<Record<ContentKind, string[]>> = {
  text: ['csv', 'tsv', 'txt', 'ics', 'vtt', 'srt'],
  json: ['json', 'geojson'],
  xml: ['xml', 'kml'],
};
/** The extensions that a kept file may have. None is a program or a script, since the window opens these files. */
const EXTENSIONS = new Set([
  ...Object.values(TEXT_EXTENSIONS).flat(),
  ...'pdf rtf doc docx xls xlsx ppt pptx odt ods odp wpd epub zip gz tgz 7z rar kmz'.split(' '),
  ...'mp3 mp4 m4a m4v mov wav wma wmv avi webm ogg jpg jpeg png gif webp tif tiff'.split(' '),
]);

const OFFICE = 'application/vnd.openxmlformats-officedocument';
const BY_MEDIA_TYPE = new Map([
  ['application/msword', 'doc'],
  ['application/vnd.ms-excel', 'xls'],
  ['application/vnd.ms-powerpoint', 'ppt'],
  [`${OFFICE}.wordprocessingml.document`, 'docx'],
  [`${OFFICE}.spreadsheetml.sheet`, 'xlsx'],
  [`${OFFICE}.presentationml.presentation`, 'pptx'],
  ['application/vnd.oasis.opendocument.text', 'odt'],
  ['application/vnd.oasis.opendocument.spreadsheet', 'ods'],
  ['text/calendar', 'ics'],
  ['audio/mpeg', 'mp3'],
]);

/** A PDF may have some bytes before its header. */
const PDF_HEADER_WITHIN = 1024;

/** A name in two parts. The extension is empty unless it is one that a kept file may have. */
export interface FileName {
  stem: string;
  extension: string;
}

function split(name: string): FileName {
  const [, stem = name, ending = ''] = /^(.*)\.(\w{1,8})$/s.exec(name) ?? [];
  const extension = ending.toLowerCase();
  return { stem, extension: EXTENSIONS.has(extension) ? extension : '' };
}

export function nameInAddress(address: string): FileName {
  const url = new URL(address);
  return split(posix.basename(nameInQuery(url) ?? unescape(url.pathname)));
}

function nameInDisposition(header = ''): FileName {
  const encoded = /filename\*=utf-8'[^']*'([^;]+)/i.exec(header)?.[1];
  const [, quoted, bare] = /filename=(?:"([^"]*)"|([^;]+))/i.exec(header) ?? [];
  return split(unescape(encoded ?? quoted ?? bare ?? '').trim());
}

export function extensionOfType({ headers }: ResponseHead): string {
  const type = /^[^;\s]*/.exec(headers['content-type'] ?? '')?.[0].toLowerCase() ?? '';
  return BY_MEDIA_TYPE.get(type) ?? split(type.replace(/\/(?:x-)?/, '.')).extension;
}

/** What the site calls a file: in its answer, or else in the address that was listed or the one that answered. */
export function nameOfAnswer(listed: string, head: ResponseHead): FileName {
  const asListed = nameInAddress(listed);
  const names = [nameInDisposition(head.headers['content-disposition']), asListed, nameInAddress(head.url)];
  return names.find(({ extension }) => extension) ?? asListed;
}

export const isTextFile = (kind: ContentKind, extension: string): boolean =>
  !!TEXT_EXTENSIONS[kind]?.includes(extension);

/** The extension that a file's first bytes prove. */
export function extensionOfBytes(start: Uint8Array): 'pdf' | 'rtf' | undefined {
  const text = Buffer.from(start.subarray(0, PDF_HEADER_WITHIN)).toString('latin1');
  if (text.includes('%PDF-')) return 'pdf';
  return text.startsWith('{\\rtf') ? 'rtf' : undefined;
}

/** Whether the system may be asked to open this path. */
export const isOpenable = (path: string): boolean => !!split(path).extension;
