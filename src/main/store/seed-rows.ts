import type { Measure } from '../../shared/model/source.ts';
import type { Decision, SeedRow } from '../../shared/model/triage.ts';
import { chosenAmong, verdictsOf } from '../../shared/model/verdicts.ts';

/** A host whose robots.txt was overridden since the look is not closed: it waits to be looked at again. */
const CAVEAT = `iif(i.caveat = 'closed' AND EXISTS (
  SELECT 1 FROM grants g WHERE s.host IN (g.host, 'www.' || g.host) AND g.grants ->> 'ignoreRobots'
), 'not-checked', i.caveat)`;

/** As `sources.place` is made from its scope. */
const PLACE_OF_VALUE = "substr(replace(value, '://www.', '://'), instr(value, '://') + 3)";

export const SEED_ROWS = `
  SELECT s.id, s.typed, s.address, s.queued, s.parent_id AS parentId, i.id AS investigationId, i.outcome,
    s.setback_id IS NOT NULL AS setback, i.strategy AS shown, i.strategies AS keys, i.count, i.truncated, i.warnings,
    i.serious, i.offsite, ${CAVEAT} AS caveat, s.listed, s.revision,
    (SELECT json_group_array(json_object('strategy', strategy, 'verdict', verdict) ORDER BY id)
     FROM decisions WHERE seed_id = s.id) AS decisions,
    (SELECT json_group_array(key) FROM json_each(i.places)
     WHERE NOT EXISTS (SELECT 1 FROM sources WHERE place = ${PLACE_OF_VALUE}) AND value NOT IN unwanted_scopes) AS uncovered,
    (SELECT json_group_array(json_object('strategy', strategy, 'site', site, 'measure', definition -> 'measure'))
     FROM sources WHERE seed_id = s.id OR id IN (SELECT source_id FROM shared_sources WHERE seed_id = s.id)) AS pins
  FROM seeds s LEFT JOIN investigations i ON i.id = s.investigation_id`;

export type StoredRow = Pick<
  SeedRow,
  'id' | 'typed' | 'address' | 'parentId' | 'investigationId' | 'outcome' | 'count' | 'caveat'
> &
  Record<'queued' | 'setback' | 'listed' | 'revision', number> &
  Record<'offsite' | 'truncated' | 'warnings' | 'serious', number | null> &
  Record<'shown' | 'keys', string | null> &
  Record<'decisions' | 'pins' | 'uncovered', string>;

interface Pin {
  strategy: string;
  site: string;
  measure: Measure | null;
}
type ResultSummary = Pick<SeedRow, 'strategy' | 'count' | 'offsite' | 'truncated' | 'warnings' | 'serious' | 'caveat'>;

const partsOf = (key: string | null | undefined) => {
  const [strategy = null, ...place] = key?.split('@') ?? [];
  return { strategy, place: place.join('@') };
};

/** The investigation's figures are those of the recognition that it showed, and are never lent to another. */
function resultSummaryOf(row: StoredRow, chosen: string | undefined, pins: Pin[]): ResultSummary {
  const { strategy, place } = partsOf(row.shown);
  const [pin] = pins;
  const applies = pin
    ? pins.some((each) => each.strategy === strategy && each.site.endsWith(place))
    : (chosen ?? null) === row.shown;
  if (applies) {
    const { count, offsite, truncated, warnings, serious, caveat } = row;
    return {
      strategy,
      count,
      offsite: offsite ?? 0,
      truncated: !!truncated,
      warnings: warnings ?? 0,
      serious: !!serious,
      caveat,
    };
  }
  const { count = null, offsiteCount = 0, truncated = false } = pin?.measure ?? {};
  return {
    strategy: pin?.strategy ?? partsOf(chosen).strategy,
    count,
    offsite: offsiteCount,
    truncated,
    warnings: 0,
    serious: false,
    caveat: null,
  };
}

export function toSeedRow(row: StoredRow): SeedRow {
  const { id, typed, address, parentId, investigationId, outcome } = row;
  const keys: string[] = JSON.parse(row.keys ?? '[]');
  const pins: Pin[] = JSON.parse(row.pins);
  const uncovered: string[] = JSON.parse(row.uncovered);
  const verdicts = verdictsOf(JSON.parse(row.decisions) as Decision[]);
  const chosen = chosenAmong(keys, verdicts);
  const allRejected = !chosen && keys.length > 0;
  const decided = allRejected ? 'rejected' : verdicts[chosen ?? ''];
  return {
    id,
    typed,
    address,
    parentId,
    investigationId,
    outcome,
    queued: !!row.queued,
    setback: !!row.setback,
    ...resultSummaryOf(row, chosen, pins),
    openPlaces: uncovered.filter((key) => verdicts[key] !== 'rejected' && (pins.length > 0 || key !== chosen)),
    standing: pins.length ? 'promoted' : (decided ?? 'undecided'),
  };
}
