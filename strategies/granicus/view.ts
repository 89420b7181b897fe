import {
  type Address,
  closest,
  type Element,
  type Harvest,
  isDocument,
  kindIn,
  type Meeting,
  meetingFile,
  onOrigin,
  type Page,
  parameter,
  readDate,
  type Step,
  select,
  textOf,
} from '#kit';

const DOCUMENT =
  /\/(?:(?:(?:Generated)?Agenda|Minutes|Meta|Document)Viewer\.php|services\/minutes\/reports\/[^/]+\/attachment)$/i;
export const OWN_SCRIPT = /(?:(?:Agenda|Minutes)Viewer|MediaPlayer|ViewPublisherRSS|ViewSearchResults)\.php/i;
const VIEW = /\/ViewPublisher\.php$/i;

export function viewAt(url: URL): string | undefined {
  const id = parameter(url, 'view_id');
  const mount = url.pathname.replace(/\/(?:player\/.*|[^/]*)$/, '');
  return id && /^\d+$/.test(id) ? `${url.origin}${mount}/ViewPublisher.php?view_id=${id}` : undefined;
}

/** Templates open some links in a window of their own, from a handler. */
function targetIn(page: Page, { attribs }: Element): URL | undefined {
  const opened = /\(\s*['"]([^'"]*\.php\?[^'"]*)/.exec(attribs.onclick ?? '')?.[1];
  const written = attribs.href ?? attribs.src ?? attribs.action ?? attribs.value;
  return (written?.startsWith('#') ? undefined : page.resolve(written || undefined)) ?? page.resolve(opened);
}

/** Each customer writes its own template, so only the address and the scripts that it leads to are the product's. */
export const isView = (page: Page): boolean => VIEW.test(page.url.pathname) && leadsToOwnScripts(page);

export function leadsToOwnScripts(page: Page): boolean {
  if (page.kind !== 'html' || !page.ok) return false;
  return page.select('a, link[href], form[action], [onclick]').some((element) => {
    const url = targetIn(page, element);
    return url && onOrigin(url, page.url) && OWN_SCRIPT.test(url.pathname);
  });
}

/** Templates put a sortable timestamp before the date, out of sight. */
const isHidden = ({ attribs }: Element): boolean => /display: ?none/.test(attribs.style ?? '');

/** A meeting may be recorded in two parts. A row with more lays out the page. */
const MOST_IN_A_ROW = 2;

function meetingIn(row: Element, page: Page): Meeting {
  const urls = select(row, 'a').flatMap((link) => targetIn(page, link) ?? []);
  const ids = new Set(urls.flatMap((url) => parameter(url, 'clip_id') ?? parameter(url, 'event_id') ?? []));
  if (ids.size > MOST_IN_A_ROW) return {};
  const cells = select(row, 'td, th, span, h3, h4').map((cell) => textOf(cell, isHidden));
  const name = cells.find(
    (cell) => /[a-z]{3}/i.test(cell) && !/^\S{0,20} ?[\d, /]{6,40}(?:-.*|[\d: ]*[ap]m)?$/i.test(cell),
  );
  const dated = cells.find((cell) => cell !== name && readDate(cell, 'month-first')) ?? textOf(row, isHidden);
  return { name, date: readDate(dated, 'month-first') };
}

/** Gives the meeting of a link's row. Each row is read once, however many links it has. */
function meetingReader(page: Page): (link: Element) => Meeting {
  const meetings = new Map<Element | undefined, Meeting>();
  return (link) => {
    const row = closest(link, 'tr, li, .row');
    if (row && !meetings.has(row)) meetings.set(row, meetingIn(row, page));
    return meetings.get(row) ?? {};
  };
}

function fileAt(url: URL, link: Element, { name, date }: Meeting): Address {
  const viewer = /(Agenda|Minutes)Viewer|\/(minutes)\/reports\//i.exec(url.pathname);
  const [named, text] = [viewer?.[1] ?? viewer?.[2], textOf(link)];
  const label = named === 'Agenda' ? named : text || named;
  const meeting = { name: name === text ? undefined : name, date };
  // A minutes viewer also serves a meeting's other files, under their own names.
  return meetingFile(meeting, { url: url.href, label, kind: kindIn(label) ?? kindIn(named) });
}

/** What tells one document from another. Several views can list the same one, each under its own `view_id`. */
function identity(url: URL): string {
  return [
    url.pathname.toLowerCase(),
    ...['clip_id', 'event_id', 'doc_id', 'meta_id', 'file'].map((name) => parameter(url, name)),
  ].join(' ');
}

/** A view is one page, with no pager. `seen` holds the documents of the views before it. */
export function readView(page: Page, seen: Set<string>): Harvest {
  const meetingOf = meetingReader(page);
  const files: Address[] = [];
  const views = new Set<string | undefined>();
  // Some templates offer a meeting's several minutes in a drop-down list.
  for (const element of page.select('a, iframe[src], option[value*=".php"]')) {
    const url = targetIn(page, element);
    const local = url && onOrigin(url, page.url);
    if (!local) {
      // The template may be a city's own, with forms and brochures in its menus.
      const file = url && isDocument(url) && fileAt(url, element, meetingOf(element));
      if (file && (file.date || file.kind === 'packet')) files.push(file);
    } else if (VIEW.test(local.pathname)) {
      views.add(viewAt(local));
    } else if (DOCUMENT.test(local.pathname) && !seen.has(identity(local))) {
      seen.add(identity(local));
      files.push(fileAt(local, element, meetingOf(element)));
    }
  }
  const others = [...views].flatMap((url) => (url && url !== viewAt(page.url) ? [url] : []));
  const message = 'This view lists recordings and no documents. Recordings are left out.';
  return {
    files,
    warnings: !seen.size && page.mentions('MediaPlayer') ? [{ code: 'left-out', message }] : [],
    children: others.map((url) => viewStep(url, seen)),
  };
}

export const viewStep = (url: string, seen: Set<string>): Step => ({
  request: { url, purpose: 'open a view' },
  read(page) {
    if (!isView(page)) throw new Error('The answer is not a view.');
    return readView(page, seen);
  },
});
