import type { Fetched } from '../../authority/messages.ts';
import { Page } from '../../page/page.ts';
import type { ReadingContext } from './page-reading.ts';
import { readPage } from './read-page.ts';

export default {
  name: 'crawl-page',
  begin: () => ({ read: (response: Fetched, context: ReadingContext) => readPage(new Page(response), context) }),
};
