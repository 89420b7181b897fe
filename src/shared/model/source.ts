import * as z from 'zod';
import { AddressUnit } from './address.ts';
import { CorrectionSchema } from './correction-schema.ts';
import { count } from './count.ts';
import { type Fields, MAX_NOTE_LENGTH } from './fields.ts';
import { Extent, Grants } from './part-schemas.ts';
import { Evidence, Keyed, Outcome, Warning } from './report.ts';
import { Decision } from './triage.ts';

export const SourceId = z.string().regex(/^[a-z0-9_-]{1,64}$/, 'An id is 1 to 64 of a-z, 0-9, "_" and "-".');
const StrategyName = z.string().regex(/^[a-z0-9-]{1,64}$/, 'A strategy is named by 1 to 64 of a-z, 0-9 and "-".');
const Moment = z.iso.datetime({ offset: true });

/** How many addresses one walk found. */
export const Measure = Extent.pick({
  truncated: true,
  stoppedBy: true,
  declaredTotal: true,
  declaredParts: true,
}).extend({
  count,
  offsiteCount: count.optional().describe('Files on other hosts, which `count` leaves out.'),
});
export type Measure = z.infer<typeof Measure>;

/** The latest look at a Source that has drift warnings. */
export const Drift = z.strictObject({
  since: Moment.describe('When a look first disagreed with the pin.'),
  summary: z.string().describe('What the latest look found.'),
  evidence: z.array(Evidence),
  measure: Measure.optional().describe('After a collapse, the baseline that accepting or dismissing sets.'),
  offer: StrategyName.optional().describe('The strategy that accepting would pin.'),
  target: z.string().optional().describe('The other host that the site now leads to.'),
  lasting: z.array(z.string()).describe('The findings that dismissing adds to `dismissed`.'),
});
export type Drift = z.infer<typeof Drift>;

/** A claim about a site: this strategy, at this version, on this evidence, finds its addresses. */
export const Source = z.strictObject({
  id: SourceId,
  site: z.string().describe('The address that a run starts from.'),
  scope: z.string().describe('The host, tenant, mount or folder that it covers. No two Sources share one.'),
  strategy: StrategyName,
  strategyVersion: count,
  keyed: Keyed,
  addressesAre: AddressUnit,
  evidence: z.array(Evidence),
  warnings: z.array(Warning).describe('A code that starts with "drift-" stands until it is accepted or dismissed.'),
  measure: Measure.optional().describe('What the probe counted when the strategy was pinned.'),
  baseline: Measure.optional().describe('What a later count is held against. Without it, `measure` is.'),
  documents: z.boolean().optional().describe('Its runs also read its pages, and list the documents on them.'),
  leftOut: z.array(z.string()).optional().describe('Pages that its crawl neither reads nor goes on from.'),
  grants: Grants.describe('What the operator allowed for this host.'),
  ledBy: z.string().optional().describe('The page whose link named the host. A public one bars private addresses.'),
  promotedAt: Moment,
  decisions: z.array(
    Decision.extend({ verdict: z.enum([...Decision.shape.verdict.options, 'dismissed']), at: Moment }),
  ),
  dismissed: z.array(z.string()).describe('Findings that the operator has seen and declined; they warn no more.'),
  drift: Drift.optional(),
});
export type Source = z.infer<typeof Source>;

/** A Source with what the analyst has written of it. */
export const ExportedSource = Source.extend({
  fields: z.record(z.string(), z.string()).optional().describe("The analyst's own columns, by heading."),
  note: z.string().max(MAX_NOTE_LENGTH).optional(),
  corrections: z.array(CorrectionSchema).optional().describe("The analyst's corrections of its records, oldest first."),
});
export type ExportedSource = z.infer<typeof ExportedSource>;

/** The JSON export. docs/sources.schema.json is made from it. */
export const SourceFile = z.object({ version: z.literal(1), sources: z.array(ExportedSource) });

export const SourceFormat = z.enum(['json', 'csv', 'toml', 'browsertrix', 'civic-scraper', 'sitemap', 'jsonl', 'urls']);
export type SourceFormat = z.infer<typeof SourceFormat>;

/** Sources that a format leaves out, or carries in part, for one reason. */
export interface Omission {
  ids: string[];
  why: string;
}

/** How many of the chosen Sources a format carries. */
export interface Carriage {
  carried: number;
  total: number;
  omissions: Omission[];
}

/** The latest recheck or run of a Source. */
export interface Look {
  at: string;
  outcome: z.infer<typeof Outcome>;
  summary: string;
  /** Why it could not tell whether the pin holds. */
  doubt?: string;
}

/** One Source in a list, with a summary of its latest finished run. */
export interface SourceRow {
  id: string;
  site: string;
  strategy: string;
  warnings: number;
  drifted: boolean;
  /** The latest look could not reach the host. */
  unreachable: boolean;
  count: number | null;
  offsite: number;
  truncated: boolean;
  ranAt: string | null;
  /** How long the latest run that was not paused took. */
  tookMs: number | null;
  /** The latest run that has ended did so. */
  failed: boolean;
  paused: boolean;
}

export type ListedSource = SourceRow & { fields: Fields };

/** A Source that is gone, and has left runs behind. Where its id is unknown, or it never had one, `id` is its site. */
export interface RemovedSource {
  id: string;
  site: string;
  runs: number;
}

export interface SourceListing {
  sources: ListedSource[];
  removed: RemovedSource[];
}
