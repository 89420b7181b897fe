import type { Authority } from '../authority/authority.ts';
import type { Readers } from '../threads/readers.ts';
import type { Crawl } from './crawl.ts';
import type { Prober } from './prober.ts';
import type { Reading } from './reading.ts';
import type { State } from './state.ts';

/** What the three phases of a survey share. */
export interface Surveying {
  authority: Authority;
  state: State;
  readers: Readers<Reading>;
  crawl: Crawl;
  prober: Prober;
}
