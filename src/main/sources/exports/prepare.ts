import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../../shared/model/refusal.ts';
import type { Carriage, ExportedSource, SourceFormat } from '../../../shared/model/source.ts';
import { messageOf } from '../../../shared/wording/format.ts';
import { type ScreenOptions, UrlScreen } from '../../records/files/url-screen.ts';
import type { Store } from '../../store/store.ts';
import { writeAtomically } from '../atomic-file.ts';
import { type DefinitionFormat, exportSources } from '../export-sources.ts';
import { browsertrix } from './browsertrix.ts';
import { centinel } from './centinel.ts';
import { CARRIED, collectorsOf, type ExportFile, type Format } from './format.ts';
import { jsonLines, sitemap } from './record-lists.ts';

const definitions = (format: DefinitionFormat): Format => ({
  write: (_, sources) => [{ text: [exportSources(sources, format).text] }],
});

const startPageOf = ({ site, ledBy = site }: ExportedSource) => ({ site: ledBy, urls: [site] });

const FORMATS: Record<SourceFormat, Format> = {
  json: definitions('json'),
  csv: definitions('csv'),
  toml: centinel,
  browsertrix,
  'civic-scraper': {
    ...definitions('civic-scraper'),
    fit: (_, source) =>
      collectorsOf(source).civicScraper
        ? CARRIED
        : { carried: false, why: "Left out, because civic-scraper can run only CivicPlus's Agenda Center" },
  },
  sitemap,
  jsonl: jsonLines,
  urls: {
    addresses: (_, source) => startPageOf(source),
    write: (_, sources, screen) => [
      { text: sources.flatMap((source) => screen.pass(startPageOf(source))).map((url) => `${url}\n`) },
    ],
  },
};

/** How many of the Sources a format carries, and what it leaves of the others. It sends no request. */
export function carriageOf(store: Store, sources: ExportedSource[], format: SourceFormat): Carriage {
  const fits = sources.map((source) => ({ id: source.id, ...(FORMATS[format].fit?.(store, source) ?? CARRIED) }));
  const omissions = [...Map.groupBy(fits, ({ why }) => why)].flatMap(([why, group]) =>
    why ? { why, ids: group.map(({ id }) => id) } : [],
  );
  return { carried: fits.filter(({ carried }) => carried).length, total: sources.length, omissions };
}

export interface PreparedExport {
  files: Iterable<ExportFile>;
  /** Once the files are written, it says which addresses were left out. */
  screen: UrlScreen;
}

export async function prepareExport(
  store: Store,
  sources: ExportedSource[],
  format: SourceFormat,
  options?: ScreenOptions,
): Promise<PreparedExport> {
  const chosen = FORMATS[format];
  const addresses = sources.values().flatMap((source) => [chosen.addresses?.(store, source) ?? []].flat());
  const screen = await UrlScreen.of(store, addresses, options);
  return { files: chosen.write(store, sources, screen), screen };
}

/** Writes each file whole or not at all. `path` is a folder where the files have names of their own. */
export async function saveExport(store: Store, files: Iterable<ExportFile>, path: string): Promise<void> {
  for (const { name, text } of files) {
    if (name) {
      await mkdir(path, { recursive: true }).catch((error: unknown) => {
        throw new Refusal(`Cannot make the folder for the files: ${messageOf(error)}.`);
      });
    }
    await writeAtomically(name ? join(path, name) : path, text, store.path);
  }
}
