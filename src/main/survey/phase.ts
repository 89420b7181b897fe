import type { Authority } from '../authority/authority.ts';
import type { Readers } from '../threads/readers.ts';
import type { Crawl } from './crawl.ts';
import type { PageSummary } from './page-summary.ts';
import type { Prober } from './prober.ts';
import type { State } from './state.ts';

/** What the three phases of a survey share. */
export interface Surveying {
  authority: Authority;
  state: State;
  readers: Readers<PageSummary>;
  crawl: Crawl;
  prober: Prober;
}
