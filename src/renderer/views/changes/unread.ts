import { api, useLatest, useQuery } from '../../api.ts';

/** Run all changes the store many times a second. Resting after each count leaves it the cores. */
const REST_PER_MS = 10;
const LONGEST_REST_MS = 1500;

let rested: Promise<unknown> = Promise.resolve();

async function countUnread(): Promise<number> {
  await rested;
  const began = performance.now();
  const count = await api.changes.unread();
  const rest = Math.min((performance.now() - began) * REST_PER_MS, LONGEST_REST_MS);
  rested = new Promise((done) => setTimeout(done, rest));
  return count;
}

/** How many changes wait to be read. They are counted again only when a Source or its records have changed. */
export function useUnread(): number | undefined {
  const { data: revision } = useQuery(() => api.sources.revision());
  return useLatest(countUnread, revision).data;
}
