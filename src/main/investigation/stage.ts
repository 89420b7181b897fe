import { recordsIn } from '../../shared/model/recognitions.ts';
import type { Probe, Recognition } from '../../shared/model/report.ts';
import type { Authority } from '../authority/authority.ts';
import type { Crumbs } from '../registry/crumbs.ts';
import type { Candidate } from '../registry/recognise.ts';
import type { SeedBundle } from '../registry/seed.ts';
import type { AddressBatch } from '../walk/address-batch.ts';
import type { Harvest } from '../walk/step.ts';
import type { Budget } from './budget.ts';
import { warnIfClosed } from './closed.ts';
import type { Draft } from './draft.ts';
import type { Exploration } from './exploration.ts';
import type { MissingPage } from './missing-page.ts';

export interface StageContext {
  authority: Authority;
  budget: Budget;
  /** The page that the recognition answered on. */
  seed: SeedBundle;
  draft: Draft;
  missing: MissingPage;
  crumbs: Crumbs;
  /** All that answered, unless the runners-up are still being asked. */
  candidates: Candidate[];
  /** The recognition's walk is the crawl. */
  crawls?: boolean;
  /** The probe's crawl, which has ended. */
  exploration?: Exploration;
  onCrumb: (url: URL, page: string) => void;
  /** Shows the draft to whoever is watching, if anyone is. */
  update?: () => void;
  /** Given while the runners-up are still being asked. */
  recognising?: Promise<unknown>;
}

/** What is done with the chosen recognition: a probe, or a full run. It writes its findings into the draft. */
export type Stage = (recognition: Recognition, enumerate: () => Harvest, context: StageContext) => Promise<void>;

/** Walks a recognition, if it has a walk. More records than were in hand at the start prove an unconfirmed one. */
export async function runStage(stage: Stage, candidate: Candidate, context: StageContext) {
  const { recognition, enumerate, start: seed = context.seed } = candidate;
  if (!enumerate) return;
  let inHand = 0;
  const start = (): Harvest => {
    const first = enumerate();
    inHand = (first.addresses?.length ?? 0) + (first.files?.length ?? 0);
    return first;
  };
  await stage(recognition, start, { ...context, seed, crawls: candidate.crawls });
  const { draft, authority } = context;
  if (!draft.probe) return;
  if (recordsIn(draft.probe) > inHand) draft.confirm(recognition);
  // An unreadable robots.txt forbids everything too, but says nothing of what its keeper wants.
  if (!(await authority.robots).unreadable) draft.warnings.push(...warnIfClosed(draft.probe, seed));
}

export const emptyProbe = ({ strategy, place }: Recognition): Probe => ({
  strategy,
  place,
  count: 0,
  addresses: [],
  truncated: true,
  check: { state: 'pending', message: 'Reading a few of the addresses.', samples: [] },
});

/** Counts a batch, and keeps the first `kept` addresses and as many files on other hosts. */
export function noteBatch(found: Probe, { addresses, offsite }: AddressBatch, kept: number): void {
  const list = offsite ? (found.offsite ??= []) : found.addresses;
  for (const address of addresses.slice(0, kept - list.length)) list.push(address);
  if (offsite) found.offsiteCount = (found.offsiteCount ?? 0) + addresses.length;
  else found.count += addresses.length;
}
