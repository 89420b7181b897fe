import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

function dataFolder(): string {
  const { APPDATA, XDG_DATA_HOME } = process.env;
  if (process.platform === 'win32') return join(APPDATA || join(homedir(), 'AppData', 'Roaming'), 'Leadline');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Leadline');
  return join(XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'leadline');
}

/** The one store that the window and the CLI share, unless another is named. */
export const storePath = (named?: string): string =>
  resolve(named || process.env.LEADLINE_STORE || join(dataFolder(), 'leadline.sqlite'));
