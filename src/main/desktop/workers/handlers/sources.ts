import type { Contract } from '../../../../shared/contract/index.ts';
import { Objection } from '../../../../shared/model/objections.ts';
import { SourceFormat } from '../../../../shared/model/source.ts';
import { runsLeftBy, sourceDetail, sourceListing, unfinishedBatch } from '../../../jobs/source-detail.ts';
import { termsFor } from '../../../jobs/terms.ts';
import { sourceNamed } from '../../../sources/pin.ts';
import { pruneRuns } from '../../../sources/records/history.ts';
import type { Handlers } from '../handler.ts';

const drift = () => import('../../../jobs/settle-drift.ts');
const pinning = () => import('../../../jobs/sources.ts');
const exporting = () =>
  Promise.all([import('../../../sources/export-sources.ts'), import('../../../sources/exports/prepare.ts')]);

export default {
  revision: (_, { store }) => store.sources.revision,

  list: (_, context) => sourceListing(context),

  detail: (id, context) => sourceDetail(context, id),

  remove: async (id, context) => (await pinning()).removeSources(context, [id]),

  leftBehind: (removed, { store }) => runsLeftBy(store, removed),

  deleteLeftBehind: (removed, { store }) => pruneRuns(store, runsLeftBy(store, removed), 0).length,

  setDocuments: async ({ id, documents }, context) => (await pinning()).setDocuments(context, id, documents),

  async run({ id, restart }, context) {
    const { fullRun } = await import('../../../jobs/runs/run.ts');
    const source = sourceNamed(context.store, id);
    return fullRun(context.store, source, {
      ...termsFor(context, source, 'run'),
      restart,
      onProgress: context.progress,
    });
  },

  async runAll({ ids, restart }, context) {
    const { runAll } = await import('../../../jobs/runs/run-all.ts');
    return runAll(context, ids, { restart, onProgress: context.progress });
  },

  unfinishedBatch: (_, context) => unfinishedBatch(context),

  async recheck(ids, context) {
    const { recheckSources } = await import('../../../jobs/recheck-sources.ts');
    return recheckSources(context, ids, (_look, _status, tally) => context.progress(tally));
  },

  async accept({ id, ...acceptance }, context) {
    try {
      return await (await drift()).acceptDrift(context, id, acceptance);
    } catch (error) {
      if (error instanceof Objection) return error.warnings;
      throw error;
    }
  },

  dismiss: async ({ id, note }, context) => (await drift()).dismissDrift(context, id, note),

  async carriage(ids, { store }) {
    const [{ sourcesToExport }, { carriageOf }] = await exporting();
    const sources = sourcesToExport(store, ids);
    return Object.fromEntries(SourceFormat.options.map((format) => [format, carriageOf(store, sources, format)]));
  },

  async export({ format, ids }, { store, settings, signal, path }) {
    const [{ sourcesToExport }, { carriageOf, prepareExport, saveExport }] = await exporting();
    const sources = sourcesToExport(store, ids);
    const { files, screen } = await prepareExport(store, sources, format, { contact: settings.contact, signal });
    await saveExport(store, files, path);
    return { count: carriageOf(store, sources, format).carried, path, notes: screen.notes };
  },

  readFile: async (_, { path }) => (await import('../../../sources/source-file.ts')).readSourceFile(path),

  import: async ({ file, ...choices }, { store }) =>
    (await import('../../../jobs/import-sources.ts')).importSources(store, file, choices),
} satisfies Handlers<Contract['sources']>;
