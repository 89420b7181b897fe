import type { Contract } from '../../../shared/contract/index.ts';
import { openStore } from '../../store/store.ts';
import type { Handlers } from '../handler.ts';

const LOOK_EVERY_MS = 100;
let watching = false;

export default {
  watch(_, { store, emit }) {
    if (watching) return;
    // A connection is told only of others' writes, so this one makes none.
    const watcher = openStore(store.path);
    let seen = watcher.dataVersion();
    watching = true;
    const timer = setInterval(() => {
      const version = watcher.dataVersion();
      if (version !== seen) emit('storeChanged', null);
      seen = version;
    }, LOOK_EVERY_MS);
    process.once('exit', () => {
      clearInterval(timer);
      watcher.close();
    });
  },
} satisfies Handlers<Contract['store']>;
