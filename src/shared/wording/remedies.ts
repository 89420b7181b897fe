import { plural } from './format.ts';

/** How long a patient look may take: "up to 90 seconds", "up to 7 minutes". */
export const describePatience = (seconds: number): string =>
  `up to ${seconds < 120 ? plural(seconds, 'second') : plural(Math.ceil(seconds / 60), 'minute')}`;

export const describeWait = (ms: number): string =>
  ms < 120_000 ? `${Math.ceil(ms / 1000)} s` : `${Math.ceil(ms / 60_000)} minutes`;
