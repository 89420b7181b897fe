import { useEffect, useRef, useState } from 'react';
import { type Condition, NO_FILTER } from '../../../shared/model/record-filter.ts';
import type { ListName, RecordQuery } from '../../../shared/model/record-query.ts';
import { messageOf } from '../../../shared/wording/format.ts';
import { api, useQuery } from '../../api.ts';
import { keep, useKept } from '../../ui/index.ts';

export type Period = 'upcoming' | 'past';

export const useList = () => useKept<ListName>('records.list', 'records');
export const useRecordQuery = () => useKept<RecordQuery>('records.query', NO_FILTER);
export const usePeriod = () => useKept<Period>('records.period', 'upcoming');

/** Shows one Source's records or past meetings, or those of one of its bodies. */
export function showList(list: ListName, source: string, body?: string, more?: Partial<RecordQuery>): void {
  const where: Condition[] = [{ field: 'source', text: source }, ...(body ? [{ field: 'body', text: body }] : [])];
  keep('records.query', { search: '', where, ...more });
  keep('records.period', 'past');
  keep('records.list', list);
}

/**
 * Loads for each new `key`. The last answer stays until the next is in, and one is asked for at a time, so that fast
 * typing skips searches and nothing flickers. With no `key`, it waits.
 */
export function useLatest<T>(load: () => Promise<T>, key: unknown): { data?: T; error?: string; stale: boolean } {
  const name = JSON.stringify(key);
  const [answer, setAnswer] = useState<{ name: string; data?: T; error?: string }>();
  const line = useRef(Promise.resolve());
  useEffect(() => {
    let isWanted = !!name;
    line.current = line.current.then(async () => {
      if (!isWanted) return;
      try {
        setAnswer({ name, data: await load() });
      } catch (error) {
        setAnswer({ name, error: messageOf(error) });
      }
    });
    return () => {
      isWanted = false;
    };
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- the key stands for all that `load` reads
  }, [name]);
  return { ...answer, stale: !name || answer?.name !== name };
}

/** A number that moves when the records do, once the index has caught up with them. `left` are still to index. */
export function useRevision(): { data?: number; error?: string; left: number } {
  const { data: revision } = useQuery(() => api.sources.revision());
  const [left, setLeft] = useState(0);
  const prepare = async (): Promise<number | undefined> => {
    await api.search.prepare(undefined, { onProgress: (progress) => setLeft(progress.left) }).finally(() => setLeft(0));
    return revision;
  };
  return { ...useLatest(prepare, revision), left };
}
