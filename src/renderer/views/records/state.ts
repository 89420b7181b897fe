import { useState } from 'react';
import { type Condition, NO_FILTER } from '../../../shared/model/record-filter.ts';
import type { ListName, RecordQuery } from '../../../shared/model/record-query.ts';
import { api, useLatest, useQuery } from '../../api.ts';
import { keep, useKept } from '../../ui/index.ts';

export type Period = 'upcoming' | 'past';

export const useList = () => useKept<ListName>('records.list', 'records');
export const useRecordQuery = () => useKept<RecordQuery>('records.query', NO_FILTER);
export const usePeriod = () => useKept<Period>('records.period', 'upcoming');

/** Shows some Sources' records or past meetings, or those of one of their bodies. */
export function showList(list: ListName, sources: string | string[], body?: string, more?: Partial<RecordQuery>): void {
  const where: Condition[] = [sources].flat().map((text) => ({ field: 'source', text }));
  if (body) where.push({ field: 'body', text: body });
  keep('records.query', { search: '', where, ...more });
  keep('records.period', 'past');
  keep('records.list', list);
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
