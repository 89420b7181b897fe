import { crumbs } from './crumbs.ts';
import { desktop } from './desktop.ts';
import { runs } from './runs.ts';
import { sources } from './sources.ts';
import { store } from './store.ts';
import { strategies } from './strategies.ts';

/** Everything that the window may ask for, by area. Each area but `desktop` is served by `workbench/handlers/AREA.ts`. */
export const contract = {
  crumbs,
  desktop,
  runs,
  sources,
  store,
  strategies,
};
export type Contract = typeof contract;
