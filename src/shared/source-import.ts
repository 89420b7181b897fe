import { formatNumber, plural } from './format.ts';

export interface ImportFile {
  path: string;
  text: string;
}

export interface ImportChoices {
  /** Where a stored Source of the same id differs, take the file's. */
  replace?: boolean;
  /** A file grants nothing by itself. Until the operator chooses, one that holds grants is not imported. */
  grants?: 'keep' | 'drop';
}

const GRANT_WORDS = { ignoreRobots: 'to ignore robots.txt', allowPrivate: 'to reach private addresses' };

/** What became of each Source of a file, by id. */
export interface ImportResult {
  added: string[];
  replaced: string[];
  unchanged: string[];
  conflicts: { id: string; why: string; replaceable: boolean }[];
  /** Those taken whose site is a private address, which a recheck or a run will then contact. */
  private: string[];
  /** These wait for a choice of `grants`. While there are any, nothing is imported. */
  asking: { id: string; grants: (keyof typeof GRANT_WORDS)[] }[];
}

export function describeImport(result: ImportResult): string[] {
  const { added, replaced, unchanged, conflicts, asking } = result;
  if (asking.length) {
    return [
      'Nothing was imported yet: the file holds grants that only you can give.',
      ...asking.map(({ id, grants }) => `${id} asks ${grants.map((grant) => GRANT_WORDS[grant]).join(' and ')}.`),
    ];
  }
  const [kept, taken] = [unchanged, replaced].map(({ length }) => formatNumber(length));
  return [
    `${plural(added.length, 'Source')} added, ${taken} replaced, ${kept} unchanged, ${plural(conflicts.length, 'conflict')}.`,
    ...conflicts.map(({ id, why }) => `${id} was left out: ${why}`),
    ...result.private.map((id) => `${id} is at a private address, which a recheck or a run will contact.`),
  ];
}
