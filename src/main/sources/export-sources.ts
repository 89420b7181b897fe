import { headingsOf } from '../../shared/model/fields.ts';
import { ExportedSource } from '../../shared/model/source.ts';
import { inert } from '../../shared/wording/format.ts';
import type { Store } from '../store/store.ts';
import { csvHeader, csvLines, withHeadings } from './csv.ts';
import { collectorsOf } from './exports/format.ts';
import { writtenOfSources } from './fields.ts';
import { chooseSources } from './pin.ts';

const COLUMNS = [
  'id',
  'site',
  'scope',
  'strategy',
  'strategy_version',
  'addresses_are',
  'promoted_at',
  'drift',
  'warnings',
  'note',
];

/** A header and rows: our cells, then the analyst's. */
function tableOf(
  sources: ExportedSource[],
  columns: string[],
  cellsOf: (source: ExportedSource) => (string | number | undefined)[],
) {
  const headings = headingsOf(sources.map(({ fields = {} }) => fields));
  const rows = sources.map((source) => {
    const fields = new Map(Object.entries(source.fields ?? {}));
    return [...cellsOf(source), ...headings.map((heading) => fields.get(heading))];
  });
  return { header: withHeadings(columns, headings), rows };
}

function json(sources: ExportedSource[]): string {
  // Parsing puts every key in the schema's order, whatever wrote the Source.
  const text = JSON.stringify({ version: 1, sources: sources.map((source) => ExportedSource.parse(source)) }, null, 2);
  return `${text.split('\n').map(inert).join('\n')}\n`;
}

function csv(sources: ExportedSource[]): string {
  const { header, rows } = tableOf(sources, COLUMNS, (source) => [
    source.id,
    source.site,
    source.scope,
    source.strategy,
    source.strategyVersion,
    source.addressesAre,
    source.promotedAt,
    source.drift ? 'yes' : 'no',
    source.warnings.map(({ message }) => message).join(' | '),
    source.note,
  ]);
  return csvHeader(header) + csvLines(rows);
}

/** One row that civic-scraper cannot run makes it crash, and write nothing for the others. */
function civicScraper(sources: ExportedSource[]): string {
  const runnable = sources.filter((source) => collectorsOf(source).civicScraper);
  const { header, rows } = tableOf(runnable, ['url', 'platform'], (source) => {
    const { start = '', platform } = collectorsOf(source).civicScraper ?? {};
    return [new URL(start, source.scope).href, platform];
  });
  // It would read a byte order mark as part of the first heading.
  return csvLines([header, ...rows]);
}

const WRITERS = { json, csv, 'civic-scraper': civicScraper };

/** The formats that need only the Sources' definitions. */
export type DefinitionFormat = keyof typeof WRITERS;

/** The named Sources, or all, with the analyst's columns and notes. */
export function sourcesToExport(store: Store, ids?: string[]): ExportedSource[] {
  const written = writtenOfSources(store);
  return chooseSources(store, ids).map((source) => {
    const { fields = {}, note } = written.get(source.id) ?? {};
    const corrections = store.corrections.of(source.id);
    return {
      ...source,
      fields: Object.keys(fields).length ? fields : undefined,
      note,
      corrections: corrections.length ? corrections : undefined,
    };
  });
}

export const exportSources = (sources: ExportedSource[], format: DefinitionFormat): { text: string } => ({
  text: WRITERS[format](sources),
});
