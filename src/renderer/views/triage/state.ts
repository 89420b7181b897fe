import { create } from 'zustand';
import type { ListInput, QueueState } from '../../../shared/contract/queue.ts';
import type { HostDetail } from '../../../shared/model/host-detail.ts';
import type { Proposal } from '../../../shared/model/promotion.ts';
import type { Evidence, Recognition, Report } from '../../../shared/model/report.ts';
import type { SeedRow } from '../../../shared/model/triage.ts';
import { chosenIn } from '../../../shared/model/verdicts.ts';
import { useKept } from '../../ui/index.ts';
import { type Filter, NO_FILTER } from './filter.ts';

export type TriageDialog =
  | { kind: 'promote'; host: Host; recognition: Recognition; proposal: Proposal; thenNext: boolean }
  | { kind: 'pin-page'; host: Host }
  | { kind: 'place'; host: Host; recognition: Recognition }
  | { kind: 'note'; host: Host; recognition: Recognition; verdict: 'accepted' | 'rejected' }
  | { kind: 'requests'; host: Host; request: number; evidence?: Evidence }
  | { kind: 'list'; name: string; file?: string; content: ListInput['content'] };

interface TriageState {
  /** In the order in which they were added. */
  rows: SeedRow[];
  filter: Filter;
  /** The rows that pass the filter. */
  shown: SeedRow[];
  selectedId: number | null;
  /** Seeds picked to be acted on together. */
  marks: ReadonlySet<number>;
  /** It trails `selectedId` by one call, so that the panes never flash empty between hosts. */
  detail?: HostDetail;
  live?: QueueState['live'];
  running: QueueState['running'];
  /** Hosts that are queued, and hosts that have finished since the queue was last empty. */
  progress: { waiting: number; done: number };
  dialog?: TriageDialog;
}

export const useTriage = create<TriageState>(() => ({
  rows: [],
  filter: NO_FILTER,
  shown: [],
  selectedId: null,
  marks: new Set(),
  running: [],
  progress: { waiting: 0, done: 0 },
}));

export const openDialog = (dialog: TriageDialog): void => useTriage.setState({ dialog });
export const closeDialog = (): void => useTriage.setState({ dialog: undefined });

/** What the panes show of one host. While it is queued, `report` is the newest that there is. */
export interface Host extends HostDetail {
  /** `report` is still growing, and is not yet in the store. */
  isLive: boolean;
  /** The recognition that the keys act on. */
  chosen: Recognition | undefined;
}

export function shownHost(detail: HostDetail, live?: { id: number; report: Report }): Host {
  const isLive = detail.row.queued && live?.id === detail.row.id;
  const report = isLive ? live.report : detail.report;
  return { ...detail, report, isLive, chosen: report ? chosenIn(report, detail.verdicts) : undefined };
}

/** The page whose records alone the Probe pane shows for this host. */
export const useViewedPage = ({ row }: Host) => useKept<string | undefined>(`triage.page.${row.id}`, undefined);
