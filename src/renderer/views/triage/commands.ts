import {
  ArrowDown,
  ArrowUp,
  Check,
  CheckCheck,
  Compass,
  CornerDownRight,
  Database,
  Download,
  ExternalLink,
  FileCode,
  ListFilter,
  ListX,
  Network,
  PencilLine,
  Pin,
  RotateCw,
  ScanSearch,
  Search,
  Square,
  Telescope,
  X,
} from 'lucide-react';
import { api } from '../../api.ts';
import type { Command } from '../../app/commands.ts';
import { show } from '../../app/navigation.ts';
import {
  askToPinPage,
  askToPromote,
  decide,
  goToFirstCrumb,
  inHand,
  promoteAndGoOn,
  request,
  retryFailed,
  saveReport,
  step,
  stopAll,
  unlist,
} from './actions.ts';
import { focusOn } from './intake.ts';
import { act, onHost } from './on-host.ts';
import { type Host, openDialog, useTriage } from './state.ts';

const withNote = (verdict: 'accepted' | 'rejected') =>
  onHost((host) => openDialog({ kind: 'note', host, recognition: inHand(host), verdict }));

function openEvidence(host: Host): void {
  const evidence = host.chosen?.evidence[0] ?? host.report?.seed.evidence[0];
  if (!evidence) throw new Error('There is no evidence to open.');
  openDialog({ kind: 'requests', host, request: evidence.request, evidence });
}

function openRequests(host: Host): void {
  const first = host.report?.ledger[0];
  if (!first) throw new Error('No request has been made.');
  openDialog({ kind: 'requests', host, request: first.id });
}

const named = <Id extends string>(commands: Record<Id, Omit<Command, 'id'>>): Record<Id, Command> =>
  Object.fromEntries(
    Object.entries<Omit<Command, 'id'>>(commands).map(([id, command]) => [id, { id, ...command }]),
  ) as Record<Id, Command>;

export const decisions = named({
  accept: { title: 'Accept', icon: Check, keys: 'a', run: onHost((host) => decide(host, inHand(host), 'accepted')) },
  reject: { title: 'Reject', icon: X, keys: 'r', run: onHost((host) => decide(host, inHand(host), 'rejected')) },
  promote: { title: 'Promote to a Source…', icon: Database, keys: 'p', run: onHost(askToPromote) },
  'promote-next': { title: 'Accept, promote and go on', icon: CheckCheck, keys: 'y', run: onHost(promoteAndGoOn) },
  'pin-page': { title: 'Pin this page anyway…', icon: Pin, run: onHost(askToPinPage) },
  'accept-note': { title: 'Accept with a note…', icon: PencilLine, keys: 'shift+a', run: withNote('accepted') },
  'reject-note': { title: 'Reject with a note…', icon: PencilLine, keys: 'shift+r', run: withNote('rejected') },
});

export const hostCommands = named({
  evidence: { title: 'Open the evidence', icon: ScanSearch, keys: 'e', run: onHost(openEvidence) },
  requests: { title: 'Show the requests', icon: Network, keys: 'w', run: onHost(openRequests) },
  'follow-crumb': {
    title: 'Investigate the first crumb',
    icon: CornerDownRight,
    keys: 'c',
    run: onHost(goToFirstCrumb),
  },
  'look-further': {
    title: 'Look further',
    icon: Telescope,
    keys: 'l',
    run: onHost(({ row }) => request(api.queue.lookFurther(row.id))),
  },
  survey: {
    title: 'Survey this host…',
    icon: Compass,
    keys: 's',
    run: onHost(({ row }) => show('surveys', row.typed)),
  },
  again: {
    title: 'Investigate again',
    icon: RotateCw,
    keys: 'i',
    run: onHost(({ row }) => request(api.queue.again([row.id]))),
  },
  'search-addresses': {
    title: 'Search the addresses',
    icon: Search,
    keys: 'f',
    run: () => focusOn('.addresses input'),
  },
  browse: {
    title: 'Open in the browser',
    icon: ExternalLink,
    keys: 'o',
    run: onHost(({ row, report }) => api.desktop.openLink(report?.seed.final || row.address)),
  },
  'save-html': { title: 'Save the report as HTML…', icon: Download, run: onHost((host) => saveReport(host, 'html')) },
  'save-har': { title: 'Save the requests as HAR…', icon: FileCode, run: onHost((host) => saveReport(host, 'har')) },
  unlist: { title: 'Remove from the list', icon: ListX, keys: 'x', run: onHost(({ row }) => unlist([row])) },
});

export const listCommands = named({
  'next-host': { title: 'Next host', icon: ArrowDown, keys: 'j', repeats: true, run: () => act(() => step(1)) },
  'previous-host': {
    title: 'Previous host',
    icon: ArrowUp,
    keys: 'k',
    repeats: true,
    run: () => act(() => step(-1)),
  },
  filter: { title: 'Filter the hosts', icon: ListFilter, keys: '/', run: () => focusOn('.seed-filters input') },
  'retry-failed': { title: 'Retry failed hosts', icon: RotateCw, run: retryFailed },
  'stop-all': { title: 'Stop investigating', icon: Square, run: stopAll },
  'unlist-shown': {
    title: 'Remove all shown from the list',
    icon: ListX,
    run: () => act(() => unlist(useTriage.getState().shown)),
  },
});
