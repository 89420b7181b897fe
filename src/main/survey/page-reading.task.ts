import type { Fetched } from '../authority/messages.ts';
import { read } from './page-summary.ts';

// The copy frees the page's text, which every slice of it keeps alive.
export default {
  name: 'page-reading',
  begin: () => ({ read: async (response: Fetched) => structuredClone(await read(response)) }),
};
