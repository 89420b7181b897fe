import type { Address } from '../../shared/model/address.ts';

/** What one run of a crawl knows of one page. */
export interface PageVisit {
  url: string;
  /**
   * `read`: downloaded, or answered 304. `remembered`: not asked for, so `files` is its last reading. `gone`: it answers
   * 404 or 410, or redirects to another page. `gap`: it could not be read, so nothing is known of what it lists now.
   */
  state: 'read' | 'remembered' | 'gone' | 'gap';
  /** No earlier run had read it, so what it lists may be old. */
  isFirstReading: boolean;
  /** Every file that it lists, on any host, as read there and with the addresses that the run gives them. */
  files: Address[];
}
