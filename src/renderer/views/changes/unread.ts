import { api, useLatest, useQuery } from '../../api.ts';

/** How many changes wait to be read. They are counted again only when a Source or its records have changed. */
export function useUnread(): number | undefined {
  const { data: revision } = useQuery(() => api.sources.revision());
  return useLatest(() => api.changes.unread(), revision).data;
}
