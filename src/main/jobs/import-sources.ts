import { isDeepStrictEqual } from 'node:util';
import { isOfGrant } from '../../shared/model/grants.ts';
import { ExportedSource } from '../../shared/model/source.ts';
import type { ImportChoices, ImportFile, ImportResult } from '../../shared/model/source-import.ts';
import { plural } from '../../shared/wording/format.ts';
import { looksPrivate } from '../authority/resolver.ts';
import { writtenOfSources } from '../sources/fields.ts';
import { type Imported, keepWritten } from '../sources/import-written.ts';
import { sourcesIn } from '../sources/source-file.ts';
import type { Store } from '../store/store.ts';
import type { Reversal } from '../store/undo-steps.ts';
import { replaceCorrections } from './correct.ts';

const ASKED_GRANTS = ['ignoreRobots', 'allowPrivate'] as const;

function withoutGrants(source: ExportedSource): ExportedSource {
  const { ignoreRobots: _robots, allowPrivate: _private, ...harmless } = source.grants;
  return { ...source, grants: harmless };
}

/**
 * Grants are the host's, so a file differs only by one that the host lacks. A baseline moves with every run, and a file
 * without columns, a note or corrections says nothing of them.
 */
function differences(ours: ExportedSource, theirs: ExportedSource): string[] {
  const comparable = (source: ExportedSource): ExportedSource => ({
    ...source,
    baseline: undefined,
    fields: source.fields ?? ours.fields,
    note: source.note ?? ours.note,
    corrections: source.corrections ?? ours.corrections,
    grants: { ...ours.grants, ...source.grants },
    warnings: source.warnings.filter((warning) => !isOfGrant(warning)),
  });
  const [a, b] = [comparable(ours), comparable(theirs)];
  return ExportedSource.keyof().options.filter((key) => !isDeepStrictEqual(a[key], b[key]));
}

/** Stores a Source from a file, and gives the way back. One that it replaces hands on its seed. */
function take(
  store: Store,
  { fields: _fields, note: _note, corrections, ...source }: ExportedSource,
  replaces: boolean,
): Reversal[] {
  const { id, site, promotedAt } = source;
  const kept = replaces ? store.sources.snapshot(id) : undefined;
  const grants = store.grants.of(site);
  // Removing first lets go of the old Source's runs, unless they are of the same scope.
  store.sources.remove(id);
  store.sources.add(source, (kept?.host === new URL(site).host && kept.seedId) || (store.seeds.idOf(site) ?? null));
  store.grants.give(site, source.grants);
  return [
    ...(kept ? [{ of: 'source', kept } as const] : []),
    { of: 'new source', id, promotedAt },
    { of: 'grants', address: site, grants },
    ...(corrections ? [replaceCorrections(store, id, corrections)] : []),
  ];
}

/** Adds what is new, in one write. A Source that clashes with one in the store is reported and left out. */
export async function importSources(
  store: Store,
  file: ImportFile,
  choices: ImportChoices = {},
): Promise<ImportResult> {
  const sources = sourcesIn(file);
  const privateIds = new Set<string>();
  for (const { id, site } of sources) if (await looksPrivate(new URL(site).hostname)) privateIds.add(id);
  return store.write(() => {
    const result: ImportResult = { added: [], replaced: [], unchanged: [], conflicts: [], asking: [], private: [] };
    const written = writtenOfSources(store);
    const taken: Imported[] = [];
    for (const entry of sources) {
      const source = choices.grants === 'drop' ? withoutGrants(entry) : entry;
      const { id, scope, grants } = source;
      const ours = store.sources.get(id);
      const twin = store.sources.idForScope(scope) ?? id;
      const differs = ours
        ? differences({ ...ours, ...written.get(id), corrections: store.corrections.of(id) }, source)
        : [];
      if (twin !== id) {
        result.conflicts.push({ id, why: `the Source "${twin}" already covers ${scope}`, replaceable: false });
      } else if (ours && !differs.length) {
        result.unchanged.push(id);
      } else if (ours && !choices.replace) {
        result.conflicts.push({ id, why: `the stored Source differs in ${differs.join(', ')}`, replaceable: true });
      } else {
        const asked = ASKED_GRANTS.filter((grant) => grants[grant] && !choices.grants);
        if (asked.length) result.asking.push({ id, grants: asked });
        taken.push({ source, replaces: !!ours });
      }
    }
    if (result.asking.length) return result;
    const reversals = [
      ...taken.flatMap(({ source, replaces }) => take(store, source, replaces)),
      ...keepWritten(store, taken),
    ];
    if (taken.length) store.undoSteps.add(`Imported ${plural(taken.length, 'Source')}.`, reversals);
    for (const { source, replaces } of taken) {
      (replaces ? result.replaced : result.added).push(source.id);
      if (privateIds.has(source.id)) result.private.push(source.id);
    }
    return result;
  });
}
