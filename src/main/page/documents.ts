import { readDate } from './dates.ts';
import { selectFirst, textOf } from './html.ts';
import type { Link } from './links.ts';
import type { Page } from './page.ts';
import { documentKindIn } from './words.ts';

const EXTENSIONS = 'pdf doc docx xls xlsx ppt pptx odt ods odp rtf csv zip'.split(' ');
const SOUND_AND_FILM = 'mp3 mp4 m4a m4v mov wav wma wmv avi'.split(' ');
const OTHER_FILES = 'tsv ics gz tgz 7z rar exe dmg jpg jpeg png gif svg webp tif tiff'.split(' ');

/** A file needs a name: `/.pdf` is what a half-built address looks like. */
const endingIn = (extensions: string[]): RegExp => new RegExp(`[^/]\\.(?:${extensions.join('|')})$`, 'i');
const DOCUMENT_NAME = endingIn(EXTENSIONS);
const RECORDING_NAME = endingIn(SOUND_AND_FILM);
const OTHER_NAME = endingIn(OTHER_FILES);
/** A servlet adds its session to the name. */
const NAME_WITH_SUFFIX = new RegExp(`[^/]\\.(?:${EXTENSIONS.join('|')})(?:;|\\.aspx$)`, 'i');
/** Liferay and Plone go on after the name. */
const NAME_AS_FOLDER = new RegExp(`[^/]\\.(?:${EXTENSIONS.join('|')})/`, 'i');
const ANY_EXTENSION = /\.\w{2,4}$/;

const hasNameWithin = (pathname: string): boolean =>
  NAME_WITH_SUFFIX.test(pathname) || (NAME_AS_FOLDER.test(pathname) && !ANY_EXTENSION.test(pathname));

const FILE_SCRIPTS = 'download getfile viewfile showfile downloadfile getdocument viewdocument showdocument'.split(' ');

/**
 * How products address a file without its extension: text that the address holds, which makes a cheap hint, and what
 * must follow that text.
 */
const SHAPES: [literal: string, rest: string][] = [
  ['documentcenter/view/', '\\d'], // CivicPlus
  ['documentcenter/home/view/', '\\d'],
  ['/agendacenter/viewfile/', ''],
  ['/archivecenter/viewfile/', ''],
  ['archive.aspx?adid=', '\\d'],
  ['showpublisheddocument', '[/?]'], // govAccess
  ['showdocument?', ''],

  ['/fs/resource-manager/view/', ''], // Finalsite
  ['filedownload.ashx?', ''], // Schoolwires
  ['linkclick.aspx?fileticket=', ''], // DNN
  ['/dmx/download', ''],
  ['/media/', '\\d+/(?:download|open)'], // Drupal
  ['/doc', '(?:ument)?s?/[^\\s"?]{1,200}/(?:download|file)(?![\\w/.-])'], // Drupal, Joomla
  ['/media/', '(?:files|documents)/[^\\s"?]{1,200}\\.ashx'], // Sitecore
  ['/_doc/', '\\d'], // i-web
  ['/download', '(?:_file/|/file/|\\?(?:attachment|inline))'], // Concrete, Plone, Drupal
  ['/downloads/file/', '\\d'], // Jadu
  ['wpdmdl=', '\\d'], // WordPress Download Manager
  ['task=document.download', ''], // Joomla
  ['task=doc_download', ''],
  ['?download=', '\\d+:'],
  ['eid=dumpfile', ''], // TYPO3
  ['__blob=publicationfile', ''], // Government Site Builder
  ['/getmedia/', '[\\da-f-]{36}/'], // Kentico
  ['/getattachment/', ''],
  ...FILE_SCRIPTS.map((name): [string, string] => [`${name}.`, '(?:aspx?|ashx|php|cfm)\\?']),
  ['/view.ashx?m=', ''], // Legistar
  ['agendaviewer.php?', ''], // Granicus
  ['minutesviewer.php?', ''],
  ['metaviewer.php?', ''],
  ['documentviewer.php?', ''],
  ['fileopen.aspx?', ''], // IQM2
  ['filestream.ashx?', ''], // eScribe
  ['displayagendapdf.ashx?', ''], // NovusAGENDA
  ['getmeetingfilestream', ''], // CivicClerk
  ['/compileddocument', '[/?]'], // PrimeGov
  ['docview.aspx?', ''], // Laserfiche
  ['electronicfile.aspx?', ''],
  ['drive.google.com/', '(?:a/[^/]+/)?(?:file/|open\\?|uc\\?)'],
  ['docs.google.com/', '(?:a/[^/]+/)?(?:document|spreadsheets|presentation|file)/'],
  ['dropbox.com/', '(?:s|scl/fi)/'],
  ['.box.com/', '(?:s|v|file|shared/static)/'],
  ['.sharepoint.com/', ':[bwxp]:/'],
  ['onedrive.live.com/', '[^\\s"]{0,200}resid='],
  ['1drv.ms/', '[bwxp]/'],
  ['acrobat.adobe.com/', '(?:id|link)/'],
  ['issuu.com/', '[^/]+/docs/'],
  ['scribd.com/', 'doc(?:ument)?/'],
  ['documentcloud.org/', 'documents/'],
  ['aptg.co/', '\\w'], // Apptegy
  ['5il.co/', '\\w'],
];

const escaped = (literal: string): string => literal.replace(/[.?]/g, '\\$&');
const SHAPE_SOURCES = SHAPES.map(([literal, rest]) => escaped(literal) + rest);
const SHAPE = new RegExp(SHAPE_SOURCES.join('|'), 'i');
/** A link may say what its address does not: "Minutes (PDF)", "minutes.pdf" or "Minutes, 2 MB". */
const SAYS_FILE = /[([.]pdf\b|^\W*pdf$|\d ?[km][bo]\b/i;
const PDF_ICON =
  'img[src*=pdf i][src*=icon i], img[src*="/pdf." i], [class*=file-pdf], [class*=icon-pdf], [class*=pdf-icon]';
const NAME_HINT = new RegExp(`(?:\\.|%2e)(?:${EXTENSIONS.join('|')})\\b|[([/]pdf\\b(?!/)`, 'gi');
/** Apart, since a page's index of mentions rules out nearly each at no cost. */
const SHAPE_HINTS = SHAPE_SOURCES.map((source) => new RegExp(source, 'i'));

const PLAYER =
  /^https?:\/\/(?:[\w-]+\.)?(?:youtu\.be\/.|youtube(?:-nocookie)?\.com\/(?:watch\?|live\/|embed\/)|vimeo\.com\/(?:video\/)?\d)/i;
const SHARING = /share(?!d)|tweet|translate|log-?[io]n|sign-?in/i;
/** The word, and a number that says which. A list of "downloads" has such pages under it. */
const NUMBERED_DOWNLOAD = /^(?!.*\/downloads\/)(?=.*\b(?:download|attachment|file)\b).*[/=]\d+(?:[/&]|$)/i;
/** People are not sent to an API for a web page, so a link to one document in it gives the file. A script's call may not. */
const API_FILE =
  /^(?=.*[/=][^/=&]*\d|.*(?:key|id)=).*api\/(?:[^?]*\/)?(?:document|file|attachment|download)s?(?:[/?]|$)/i;
const LONGEST_API_ADDRESS = 1000;
const API_HINT = /api\/[^\s"'?]{0,200}?(?:document|file|attachment|download)/i;
const WEB_PAGE = /(?:\.html?|\/)$/i;
const VIEWER = /view|embed|pdf/i;
const VIEWER_PARAMETERS = ['file', 'url', 'src', 'doc'];

/** Whether a path ends as a document's name does, so that a web page there is a wrong answer. */
export const isNamedAsDocument = (pathname: string): boolean => DOCUMENT_NAME.test(pathname);

/** The name that a script such as `get.php?file=a.pdf` is asked for. */
export const nameInQuery = (url: URL): string | undefined =>
  /\.|%2e/i.test(url.search) ? [...url.searchParams.values()].find(isNamedAsDocument) : undefined;

const isImageOrProgram = (url: URL): boolean => OTHER_NAME.test(url.pathname);

function isDocumentAddress(url: URL): boolean {
  if (isNamedAsDocument(url.pathname) || hasNameWithin(url.pathname)) return true;
  return SHAPE.test(url.href) && !isImageOrProgram(url) && !RECORDING_NAME.test(url.pathname);
}

/** A site's links share their URL objects, and each link is asked about several times. */
const documentAddresses = new WeakMap<URL, boolean>();

/** A document is a file that people read: known by its extension, or by the shape that its product gives it. */
export function isDocument(url: URL): boolean {
  const known = documentAddresses.get(url) ?? isDocumentAddress(url);
  documentAddresses.set(url, known);
  return known;
}

/** Sound or film, as a file or in a public player. */
export const isRecording = (url: URL): boolean => RECORDING_NAME.test(url.pathname) || PLAYER.test(url.href);

/** Whether an address is a file of any sort, and so holds no links on which a request is worth spending. */
export const isFile = (url: URL): boolean =>
  isDocument(url) || RECORDING_NAME.test(url.pathname) || isImageOrProgram(url);

/** The document at an address: itself, or the one that a viewer's query names. */
export function documentAt(url: URL): URL | undefined {
  if (isDocument(url)) return url;
  const name = nameInQuery(url);
  if (!name) return undefined;
  const viewed = VIEWER.test(url.pathname) && VIEWER_PARAMETERS.some((key) => url.searchParams.get(key) === name);
  if (!viewed) return SHARING.test(url.href) ? undefined : url;
  const shown = URL.parse(name, url.href);
  return shown?.protocol.startsWith('http') ? shown : undefined;
}

/** The document that a link leads to, or a frame shows. */
export function documentOf({ url, element }: Link): URL | undefined {
  const { type = '', title = '', download } = element.attribs;
  const known = documentAt(url);
  if (known || isFile(url)) return known;
  const words = `${title} ${textOf(element)}`;
  const saysSo =
    /pdf/i.test(type) ||
    (element.name === 'a' && url.href.length < LONGEST_API_ADDRESS && API_FILE.test(url.pathname + url.search)) ||
    (!WEB_PAGE.test(url.pathname) && (SAYS_FILE.test(words) || selectFirst(element, PDF_ICON))) ||
    ((download !== undefined || NUMBERED_DOWNLOAD.test(url.pathname + url.search)) &&
      (documentKindIn(words) ?? readDate(words, 'month-first') ?? readDate(words, 'day-first')));
  return saysSo ? url : undefined;
}

/** False when the page's text rules out links to so many documents. It needs no tree. */
export function mayLinkDocuments(page: Page, least = 1): boolean {
  if (page.kind !== 'html') return false;
  const shapes = [...SHAPE_HINTS, API_HINT].filter((hint) => page.mentions(hint)).map((hint) => new RegExp(hint, 'gi'));
  return [NAME_HINT, ...shapes].flatMap((hint) => [...page.text.matchAll(hint).take(least)]).length >= least;
}

/** Whether a script's source is worth reading for documents. */
export const mayNameDocuments = (source: string): boolean => source.search(NAME_HINT) >= 0 || SHAPE.test(source);
