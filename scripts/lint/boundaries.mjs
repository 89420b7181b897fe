// Who may import what. A boundary is given one import, and answers with a complaint or with nothing:
//   file    the importing file, from the project's root
//   target  a path from the project's root, a package (`undici`), or a built-in (`node:http`)
//   names   the values imported: '*' for the whole module, and none when only types are

/** The folders of each part, lowest first. Each may import the rows above its own. */
const layers = {
  'src/shared': [['model'], ['wording'], ['contract']],
  'src/main': [
    ['authority'],
    ['page', 'threads'],
    ['reader'],
    ['walk'],
    ['registry'],
    ['investigation', 'survey', 'history'],
    ['store'],
    ['intake'],
    ['records'],
    ['sources'],
    ['reports', 'samples'],
    ['jobs'],
    ['cli', 'desktop'],
  ],
  'src/renderer': [['styles', 'api.ts'], ['ui'], ['app'], ['parts'], ['views'], ['shell'], ['main.tsx']],
};

const networkModules = /^(undici|node:(net|http|https|http2|tls|dgram|dns|child_process))(\/|$)/;
const useTheAuthority = 'Only src/main/authority/ touches the network. Ask the Authority that you were handed.';

const mainFolder = (path) => path.match(/^src\/main\/([^/]+)\//)?.[1];
const strategyFolder = (path) => path.match(/^strategies\/[^/]+\//)?.[0];
const viewFolder = (path) => path.match(/^src\/renderer\/views\/([^/]+)\//)?.[1];
const isPackage = (target, name) => target === name || target.startsWith(`${name}/`);
const takes = (names, ...wanted) => ['*', ...wanted].some((name) => names.includes(name));

function layerOf(path) {
  const [, part, name] = path.match(/^(src\/[^/]+)\/([^/]+)/) ?? [];
  return layers[part] && { part, name, rank: layers[part].findIndex((row) => row.includes(name)) };
}

export const boundaries = {
  network({ file, target, names }) {
    if (mainFolder(file) === 'authority') return;
    if (isPackage(target, 'electron') && takes(names, 'net')) {
      return `${useTheAuthority} Import Electron's other modules by name.`;
    }
    if (!networkModules.test(target)) return;
    if (mainFolder(file) !== 'samples') return useTheAuthority;
    const onlyServes = names.every((name) => target === 'node:http' && name === 'createServer');
    if (!onlyServes) return "The samples serve and never ask. Import only { createServer } from 'node:http'.";
  },

  sqlite({ file, target }) {
    if (isPackage(target, 'better-sqlite3') || target === 'node:sqlite') {
      if (mainFolder(file) !== 'store') return 'Only src/main/store/ speaks SQL. Add a method to the store.';
    }
  },

  electron({ file, target, names }) {
    if (!isPackage(target, 'electron')) return;
    if (mainFolder(file) !== 'desktop') {
      return 'Only src/main/desktop/ imports Electron, so that the CLI runs without it. Have desktop pass in what you need.';
    }
    if (takes(names, 'ipcMain', 'ipcRenderer') && !/^src\/main\/desktop\/(ipc|preload)\.ts$/.test(file)) {
      return 'Raw IPC checks neither sender nor payload. Add a call to the contract in src/shared/; desktop/ipc.ts serves it.';
    }
  },

  strategy({ file, target }) {
    const home = strategyFolder(file);
    if (!home) {
      return strategyFolder(target) && 'Nothing outside its folder names a strategy. Ask the registry.';
    }
    const allowed =
      isPackage(target, '#kit') || target === 'zod' || target.startsWith('src/shared/') || target.startsWith(home);
    if (!allowed) return 'A strategy imports only #kit, zod, src/shared/ and its own folder. Add the tool to the kit.';
  },

  shared({ file, target }) {
    if (file.startsWith('src/shared/') && /^(node:|#|src\/(main|renderer)\/)/.test(target)) {
      return 'src/shared/ runs in both processes, so it imports neither, nor Node. Move this code to the side that needs it.';
    }
  },

  renderer({ file, target }) {
    if (file.startsWith('src/renderer/') && /^(node:|#|src\/main\/)/.test(target)) {
      return 'The renderer is sandboxed. Call the main process through the contract in src/shared/.';
    }
    if (file.startsWith('src/main/') && target.startsWith('src/renderer/')) {
      return 'The main process knows nothing of the renderer. Move what both need to src/shared/.';
    }
  },

  layers({ file, target }) {
    const [from, to] = [layerOf(file), layerOf(isPackage(target, '#kit') ? 'src/main/registry/' : target)];
    if (!from || from.part !== to?.part) return;
    if (viewFolder(file) && viewFolder(target) && viewFolder(file) !== viewFolder(target)) {
      return 'No view imports another. Move what both need to src/renderer/parts/, or go there with show().';
    }
    if (from.name === to.name) return;
    const unplaced = [from, to].find(({ rank }) => rank === -1);
    if (unplaced) return `Give ${unplaced.part}/${unplaced.name} its row in scripts/lint/boundaries.mjs.`;
    if (to.rank >= from.rank) {
      return `Folders import one way, and ${from.name} may not import ${to.name}. Pass the value in, or move it to a lower layer.`;
    }
  },
};
