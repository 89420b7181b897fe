import type { ChangeRow, News, Trouble } from '../../../shared/model/changes.ts';
import { nameIn } from '../../../shared/model/fields.ts';
import { countRows } from '../../../shared/model/record-counts.ts';
import {
  describeCaveat,
  describeChange,
  describeChanges,
  describeTrouble,
  describeWeek,
  explainChange,
  headlineOf,
} from '../../../shared/wording/changes.ts';
import { formatDay, hostNameOf, plural } from '../../../shared/wording/format.ts';
import { sourceNameOf } from '../../../shared/wording/found.ts';
import { escaped } from './markup.ts';

// Mail clients drop style sheets and know no grid, so it is laid out in tables, with every style in place.
const COLOURS = { added: '#156c3c', changed: '#835300', removed: '#b0241f', muted: '#56616e', link: '#0c6489' };
const RULE = '1px solid #e2e5ea';
const PAGE_STYLE = `max-width:680px;margin:0 auto;padding:16px;color:#171e26;background:#fff;font:14px/1.45 -apple-system,'Segoe UI',Arial,sans-serif;overflow-wrap:break-word`;

/** A redesign may touch every page of a sitemap. Records are never cut short. */
const PAGES_SHOWN = 10;

const coloured = (colour: keyof typeof COLOURS, text: string): string =>
  `<span style="color:${COLOURS[colour]}">${escaped(text)}</span>`;

const link = (url: string, text: string): string =>
  /^https?:\/\//.test(url)
    ? `<a href="${escaped(url)}" dir="auto" style="color:${COLOURS.link}">${escaped(text)}</a>`
    : escaped(text);

/** "Tue 4 Mar 2025", "Mar 2025" or "2025": nobody can mistake the month for the day. */
function inWords(dayOrPeriod: string): string {
  const [weekday, day, month, year] = new Date(dayOrPeriod).toUTCString().split(/,? /);
  return (
    [year, `${month} ${year}`, `${weekday} ${Number(day)} ${month} ${year}`][dayOrPeriod.split('-').length - 1] ?? ''
  );
}

const dateOf = ({ date, period = date }: ChangeRow): string => (period ? inWords(date ?? period) : 'No date');

function changeLine(row: ChangeRow): string {
  const { url, change, kind, offsite } = row;
  const title = headlineOf(row);
  const notes = [
    !title.toLowerCase().includes(kind ?? '') && kind,
    offsite && `on ${hostNameOf(url)}`,
    explainChange(row),
  ];
  const said = notes.filter(Boolean).join(' · ');
  const name = change === 'removed' ? escaped(title) : link(url, title);
  return `<td>${coloured(change, `${describeChange(row)}:`)} ${name}${said && ` ${coloured('muted', `· ${said}`)}`}</td>`;
}

/** One board's changes, with each meeting's date given once. */
function boardTable(board: string | undefined, rows: ChangeRow[]): string {
  const lines = [...Map.groupBy(rows, dateOf)].flatMap(([date, its]) =>
    its.map((row, at) => `<tr valign="top"><td width="22%">${at ? '' : date}</td>${changeLine(row)}</tr>\n`),
  );
  const heading = board ? `<h3 dir="auto" style="margin:12px 0 2px;font-size:14px">${escaped(board)}</h3>\n` : '';
  return `${heading}<table role="presentation" width="100%" cellpadding="2" cellspacing="0" style="font-size:14px;table-layout:fixed">\n${lines.join('')}</table>\n`;
}

/** The Sources of one row of the analyst's list are one body. Two rows with one name are two. */
const bodyKeyOf = ({ source, fields }: ChangeRow): string => (nameIn(fields) ? JSON.stringify(fields) : source);

function bodySection(rows: ChangeRow[]): string {
  const { pages = [], others = [] } = Object.groupBy(rows, ({ category }) =>
    category === 'page' ? 'pages' : 'others',
  );
  const boards = Map.groupBy(others, ({ body }) => body);
  const hidden = pages.length - PAGES_SHOWN;
  return [
    `<h2 dir="auto" style="margin:24px 0 0;font-size:17px">${escaped(sourceNameOf(rows[0] as ChangeRow))}</h2>\n`,
    `<p style="margin:0 0 6px;padding-bottom:4px;border-bottom:${RULE}">${coloured('muted', describeChanges(countRows(rows, 'change')))}</p>\n`,
    ...[...boards].map(([board, its]) => boardTable(board ?? (boards.size > 1 ? 'Other' : undefined), its)),
    pages.length ? boardTable('Pages', pages.slice(0, PAGES_SHOWN)) : '',
    hidden > 0 ? `<p>${coloured('muted', `And ${plural(hidden, 'more page')}.`)}</p>\n` : '',
  ].join('');
}

function troubleSection(troubles: Trouble[]): string {
  const lines = troubles.map((trouble) => {
    const state = coloured(trouble.state === 'failing' ? 'removed' : 'changed', describeTrouble(trouble));
    return `<p style="margin:6px 0"><b>${link(trouble.site, sourceNameOf(trouble))}</b> ${state}<br>${escaped(trouble.reason)}</p>\n`;
  });
  const heading = '<h2 style="margin:0;font-size:15px">News may be missing from these</h2>\n';
  return `<div style="margin-top:16px;padding:10px 12px 6px;background:#fdf3f2;border-left:3px solid ${COLOURS.removed}">${heading}${lines.join('')}</div>\n`;
}

/** Changes as one page to mail. It loads nothing, and holds no column of the analyst's but each body's name. */
export function* digest({ rows, overview }: News): Generator<string> {
  const { troubles, caveats, ranAt } = overview;
  const title = `What changed${ranAt ? `, to ${inWords(formatDay(ranAt))}` : ''}`;
  yield [
    '<!DOCTYPE html>',
    '<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">',
    `<title>${title}</title></head>`,
    `<body style="margin:0;background:#fff"><div role="main" style="${PAGE_STYLE}">`,
    `<h1 style="margin:0;font-size:22px">${title}</h1>`,
    `<p style="margin:2px 0 0">${escaped(describeWeek(countRows(rows, 'change'), overview))}.</p>\n`,
  ].join('\n');
  if (troubles.length) yield troubleSection(troubles);
  for (const its of Map.groupBy(rows, bodyKeyOf).values()) yield bodySection(its);
  const notes = [...caveats.map((caveat) => describeCaveat(caveat)), 'Made by Leadline.'].map((note) =>
    coloured('muted', note),
  );
  yield `<p style="margin-top:24px;padding-top:8px;border-top:${RULE};font-size:12px">${notes.join('<br>\n')}</p>\n</div></body></html>\n`;
}
