import { Copy } from 'lucide-react';
import { useDeferredValue, useMemo, useState } from 'react';
import { type Listed, listedIn } from '../../../../shared/model/columns.ts';
import {
  breakDown,
  type Counts,
  countCells,
  countRows,
  RECORD_FACETS,
} from '../../../../shared/model/record-counts.ts';
import { filterRows, NO_FILTER } from '../../../../shared/model/record-filter.ts';
import type { Probe } from '../../../../shared/model/report.ts';
import { type Facet, groupsOf } from '../../../../shared/model/shape.ts';
import { formatNumber, inert, plural } from '../../../../shared/wording/format.ts';
import { api } from '../../../api.ts';
import { ViewedPage } from '../../../parts/crawl.tsx';
import { Facets } from '../../../parts/facets.tsx';
import { RecordList } from '../../../parts/record-list.tsx';
import { attempt, IconButton, SearchField, Section, Segmented, toast, useKept } from '../../../ui/index.ts';
import { type Host, useViewedPage } from '../state.ts';

const BARS_SHOWN = 4;
const MOST_BARS = 60;
const FACETS: { value: Facet; title: string }[] = [
  { value: 'folder', title: 'Folder' },
  { value: 'extension', title: 'Extension' },
];

/** The first facet that tells the addresses apart. */
const tellingFacet = (records: Listed[]): Facet | undefined =>
  FACETS.find(({ value }) => new Set(groupsOf(records, value)).size > 1)?.value;

const isRecord = ({ kind, date, period }: Listed): boolean => !!(kind ?? date ?? period);
const recordsFirst = (a: Listed, b: Listed): number => Number(isRecord(b)) - Number(isRecord(a));

/** Those of the page that is `viewed`, or of all that are not left out. Other files come last. */
export const recordsOnShow = (probe: Probe, viewed: string | undefined, leftOut: string[] = []): Listed[] =>
  listedIn(probe)
    .filter(({ foundOn = '' }) => (viewed ? foundOn === viewed : !leftOut.includes(foundOn)))
    .sort(recordsFirst);

interface ShapeProps {
  bars: Counts;
  picked: string | undefined;
  onPick: (name: string | undefined) => void;
}

function Shape({ bars, picked, onPick }: ShapeProps) {
  const [open, setOpen] = useState(false);
  const largest = bars.reduce((most, [, count]) => Math.max(most, count), 1);
  const shown = bars.slice(0, open || bars.length === BARS_SHOWN + 1 ? MOST_BARS : BARS_SHOWN);
  return (
    <div className="shape" role="group" aria-label="Shape">
      {shown.map(([name, count]) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === picked}
          onClick={() => onPick(name === picked ? undefined : name)}
        >
          <code className="clip" title={inert(name)}>
            {inert(name)}
          </code>
          <span className="bar">
            <span style={{ width: `${(count / largest) * 100}%` }} />
          </span>
          <span className="figure">{formatNumber(count)}</span>
        </button>
      ))}
      {bars.length > BARS_SHOWN + 1 && (
        <button type="button" className="link" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? 'Fewer' : `${formatNumber(bars.length - BARS_SHOWN)} more`}
        </button>
      )}
    </div>
  );
}

async function copy(addresses: Listed[]): Promise<void> {
  await api.desktop.copy(addresses.map(({ url }) => `${url}\n`).join(''));
  toast(`Copied ${plural(addresses.length, 'address', 'addresses')}.`);
}

export function Addresses({ host, probe, origin }: { host: Host; probe: Probe; origin: string }) {
  const [viewed, setViewed] = useViewedPage(host);
  const { leftOut } = host.crawler;
  const records = useMemo(() => recordsOnShow(probe, viewed, leftOut), [probe, viewed, leftOut]);
  const [chosenFacet, setFacet] = useState<Facet>();
  const telling = useMemo(() => tellingFacet(records), [records]);
  const facet = chosenFacet ?? telling ?? 'folder';
  const [picked, setPicked] = useState<string>();
  const [filter, setFilter] = useKept(`triage.addresses.${host.row.id}`, NO_FILTER);
  const wanted = useDeferredValue(filter);
  const groups = useMemo(() => groupsOf(records, facet), [records, facet]);
  const bars = useMemo(() => countCells(facet, [groups]), [groups, facet]);
  const { shown, counts } = useMemo(() => {
    const among = records.filter((_, at) => picked === undefined || groups[at] === picked);
    return {
      shown: filterRows(among, wanted),
      counts: breakDown(RECORD_FACETS, wanted.where, (field, where) =>
        countRows(filterRows(among, { ...wanted, where }), field),
      ),
    };
  }, [records, groups, picked, wanted]);
  const changeFacet = (next: Facet): void => {
    setPicked(undefined);
    setFacet(next);
  };
  return (
    <div className="addresses">
      <div className="stack tight addresses-tools">
        <div className="row">
          <SearchField
            label="Search addresses"
            value={filter.search}
            onChange={(search) => setFilter({ ...filter, search })}
          />
          {shown.length < records.length && (
            <span className="muted small figure">{`${formatNumber(shown.length)} of ${formatNumber(records.length)}`}</span>
          )}
          <IconButton
            icon={Copy}
            label="Copy these addresses"
            disabled={!shown.length}
            onClick={() => void attempt(() => copy(shown))}
          />
        </div>
        {viewed && <ViewedPage url={viewed} origin={origin} onClear={() => setViewed(undefined)} />}
        <Facets counts={counts} where={filter.where} onChange={(where) => setFilter({ ...filter, where })} />
      </div>
      {shown.length ? (
        <RecordList label="Addresses" rows={shown} origin={origin} />
      ) : (
        <p className="muted small padded">
          {viewed && !records.length
            ? 'Other pages list these records too, and were read first.'
            : 'No address matches.'}
        </p>
      )}
      {telling && (
        <Section
          title="Shape"
          tools={<Segmented label="Group by" value={facet} options={FACETS} onChange={changeFacet} />}
        >
          <Shape bars={bars} picked={picked} onPick={setPicked} />
        </Section>
      )}
    </div>
  );
}
