import { realpath } from 'node:fs/promises';
import type { Contract } from '../../../../shared/contract/index.ts';
import type { Handlers } from '../handler.ts';

const versions = () => import('../../../records/files/versions.ts');

export default {
  latestFolder: (_, { store }) => store.keptFolders.paths()[0] ?? null,

  async chooseFolder(_, { store, path }) {
    const folder = await realpath(path);
    store.keptFolders.use(folder);
    return folder;
  },

  async fetch({ folder, ...options }, context) {
    (await versions()).checkKeptFolder(context.store, folder);
    const { fetchFiles } = await import('../../../jobs/fetch-files.ts');
    return fetchFiles(context, folder, { ...options, onProgress: context.progress });
  },

  async versions(id, { store }) {
    const record = store.records.get(id);
    return record ? (await versions()).keptVersionsOf(store, record) : [];
  },

  locate: async ({ folder, path }, { store }) => (await versions()).locateKept(store, folder, path),
} satisfies Handlers<Contract['kept']>;
