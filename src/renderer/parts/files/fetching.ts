import { create } from 'zustand';
import type { InputOf } from '../../../shared/contract/define.ts';
import type { Contract } from '../../../shared/contract/index.ts';
import type { FetchProgress, FetchSummary } from '../../../shared/model/kept-files.ts';
import { api } from '../../api.ts';
import { attempt } from '../../ui/index.ts';

export type FetchRequest = InputOf<Contract['kept']['fetch']>;

interface Fetching {
  running?: { progress?: FetchProgress; pause: () => void };
  /** With its request, so that Resume takes the same records whatever the view shows by then. */
  ended?: { request: FetchRequest; summary: FetchSummary };
}

/** The window's one fetch. It goes on while other views are shown. */
export const useFetching = create<Fetching>(() => ({}));

export async function startFetch(request: FetchRequest): Promise<void> {
  if (useFetching.getState().running) return;
  const pausing = new AbortController();
  const pause = (): void => pausing.abort();
  useFetching.setState({ running: { pause }, ended: undefined });
  const onProgress = (progress: FetchProgress): void => useFetching.setState({ running: { progress, pause } });
  const summary = await attempt(() => api.kept.fetch(request, { signal: pausing.signal, onProgress }));
  useFetching.setState({ running: undefined, ended: summary && { request, summary } });
}
