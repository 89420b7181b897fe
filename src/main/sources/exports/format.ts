import { CRAWL } from '../../../shared/model/places.ts';
import type { StoredRecord } from '../../../shared/model/record-history.ts';
import type { ExportedSource } from '../../../shared/model/source.ts';
import { inert } from '../../../shared/wording/format.ts';
import type { Listed, UrlScreen } from '../../records/files/url-screen.ts';
import { strategies } from '../../registry/registry.ts';
import type { Collectors } from '../../registry/strategy.ts';
import type { Store } from '../../store/store.ts';

/** What a format makes of one Source. `why` is said of all the Sources that share it. */
export interface Fit {
  carried: boolean;
  why?: string;
}

export interface ExportFile {
  /** Its name in a folder, for a format that writes a file for each Source. */
  name?: string;
  text: Iterable<string>;
}

export interface Format {
  /** Without it, every Source is carried whole. */
  fit?(store: Store, source: ExportedSource): Fit;
  /** The addresses that another program would fetch. `write` is given a screen that has seen them. */
  addresses?(store: Store, source: ExportedSource): Listed;
  /** It is given every chosen Source, since a format may keep a place for one that it cannot carry. */
  write(store: Store, sources: ExportedSource[], screen: UrlScreen): Iterable<ExportFile>;
}

export const CARRIED: Fit = { carried: true };

export const collectorsOf = ({ strategy }: Pick<ExportedSource, 'strategy'>): Collectors =>
  strategies.find(({ name }) => name === strategy)?.collectors ?? {};

/** Whether its files are read from its pages' links. */
export const isCrawl = ({ strategy, documents }: ExportedSource): boolean => strategy === CRAWL || !!documents;

/** The files that a Source lists now, less those that the analyst has excluded. */
export const filesOf = (store: Store, id: string): StoredRecord[] =>
  [...store.records.ofSource(id)].filter(
    ({ category, excluded, removedAt }) => (category === 'record' || category === 'file') && !excluded && !removedAt,
  );

export const urlsOf = (files: { url: string }[]): string[] => files.map(({ url }) => url);

/** Those of a Source's files that may be handed to another program. */
export function screened(screen: UrlScreen, site: string, files: StoredRecord[]): StoredRecord[] {
  const passed = new Set(screen.pass({ site, urls: urlsOf(files) }));
  return files.filter(({ url }) => passed.has(url));
}

/** A Source's warnings and what the analyst wrote, after `first`, as lines that TOML and YAML both pass over. */
export function commentsOn({ warnings, fields = {}, note }: ExportedSource, first: string[] = []): string[] {
  return [
    ...first,
    ...warnings.map(({ message }) => `warning: ${message}`),
    ...Object.entries(fields).flatMap(([heading, text]) => (text ? `${heading}: ${text}` : [])),
    ...(note ? [`note: ${note}`] : []),
  ].map((comment) => `# ${inert(comment)}`);
}
