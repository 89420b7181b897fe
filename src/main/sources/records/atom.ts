import { hash } from 'node:crypto';
import type { ChangeRow, News, Trouble } from '../../../shared/model/changes.ts';
import { describeChange, describeTrouble, explainChange, headlineOf } from '../../../shared/wording/changes.ts';
import { sourceNameOf } from '../../../shared/wording/found.ts';
import { factsOf } from '../../../shared/wording/records.ts';
import { escaped } from './markup.ts';

const element = (name: string, text: string): string => `<${name}>${escaped(text)}</${name}>`;

/** A name-based UUID (version 8), so that a reader knows what it has shown already. */
const idOf = (...names: unknown[]): string =>
  hash('sha256', JSON.stringify(names)).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, 'urn:uuid:$1-$2-8$3-8$4-$5');

const joined = (parts: (string | undefined)[], by: string): string => [...new Set(parts)].filter(Boolean).join(by);

type Entry = Record<'id' | 'title' | 'link' | 'updated' | 'author' | 'summary', string> & { terms: string[] };

function changeEntry(row: ChangeRow): Entry {
  const { id, source, change, seenAt, url, body, date, period, fields } = row;
  const author = sourceNameOf(row);
  const columns = Object.entries(fields).map((cell) => cell.join(': '));
  return {
    // Not by address: a link's token may move every week, and all the meetings of a page share one.
    id: idOf(source, id, change, seenAt),
    title: `${joined([author, body, date ?? period], ', ')}: ${headlineOf(row)} (${describeChange(row).toLowerCase()})`,
    link: url,
    updated: seenAt,
    author,
    summary: joined([source, ...factsOf(row), explainChange(row), ...columns], ' · '),
    terms: [change, row.kind, row.offsite && 'offsite'].flatMap((term) => term || []),
  };
}

/** Without it, a feed's reader could not tell a failing body from a quiet one. */
function troubleEntry(trouble: Trouble): Entry {
  const { source, site, state, since, reason } = trouble;
  const author = sourceNameOf(trouble);
  const title = `${author}: ${describeTrouble(trouble)}`;
  return { id: idOf(source, state, since), title, link: site, updated: since, author, summary: reason, terms: [state] };
}

const entryElement = ({ id, title, link, updated, author, summary, terms }: Entry): string =>
  [
    '<entry>',
    element('id', id),
    element('title', title),
    `<link href="${escaped(link)}"/>`,
    element('updated', updated),
    `<author>${element('name', author)}</author>`,
    ...terms.map((term) => `<category term="${escaped(term)}"/>`),
    element('summary', summary),
    '</entry>\n',
  ].join('');

/** Changes as an Atom feed. The same changes give the same file. */
export function* atomFeed({ rows, overview }: News, storePath: string): Generator<string> {
  const entries = [...rows.map(changeEntry), ...overview.troubles.map(troubleEntry)];
  const latest = entries.reduce((moment, { updated }) => (updated > moment ? updated : moment), overview.ranAt ?? '');
  yield [
    '<?xml version="1.0" encoding="utf-8"?>',
    '<feed xmlns="http://www.w3.org/2005/Atom">',
    element('id', idOf(storePath)),
    element('title', 'What changed'),
    element('updated', latest || new Date(0).toISOString()),
    `<author>${element('name', 'Leadline')}</author>\n`,
  ].join('\n');
  yield entries.map(entryElement).join('');
  yield '</feed>\n';
}
