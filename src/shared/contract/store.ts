import { call, nothing } from './define.ts';

export const store = {
  /** Opens the store, and from then on sends `storeChanged`. */
  watch: call(nothing).gives(),
};
