import * as z from 'zod';
import { MiB } from '../model/limits.ts';
import { Settings } from '../model/settings.ts';
import { call } from './define.ts';
import { nothing, webAddress } from './inputs.ts';
import { keptPlace } from './kept.ts';

export interface Session {
  storePath: string;
  /** The window shows the sample hosts, in a store that will be thrown away. */
  samples: boolean;
  settings: Settings;
}

/** Served by the main process itself. */
export const desktop = {
  session: call(nothing).gives<Session>(),
  saveSettings: call(Settings).gives(),
  /** Enters or leaves the samples, and reloads the page. */
  showSamples: call(z.boolean()).gives(),
  openLink: call(webAddress).gives(),
  /** Opens a kept file, or else shows it in its folder. */
  openKept: call(keptPlace).gives(),
  copy: call(z.string().max(64 * MiB)).gives(),
};
