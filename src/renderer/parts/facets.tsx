import { type Breakdown, type Counts, yearSpans } from '../../shared/model/record-counts.ts';
import { ANALYSTS, type Condition } from '../../shared/model/record-filter.ts';
import { formatNumber, inert, plural } from '../../shared/wording/format.ts';
import { describeYears } from '../../shared/wording/records.ts';
import './records.css';

const CHIPS_SHOWN = 4;
/** Among more values than this, the first few are no likelier to be wanted than the rest. */
const MOST_FOR_CHIPS = 24;
const MOST_OPTIONS = 2000;

interface FacetProps {
  field: string;
  counts: Counts;
  picked: string[];
  toggle: (name: string) => void;
}

/** A bar for each year, with the gaps between them marked. */
export function Years({ counts, picked, toggle }: Omit<FacetProps, 'field'>) {
  const spans = yearSpans(counts.toSorted(([a], [b]) => Number(a) - Number(b)));
  const largest = Math.max(1, ...counts.map(([, count]) => count));
  const gaps = spans.filter(({ count }) => !count).map(describeYears);
  return (
    <div className="facet-values">
      <div className="years">
        {spans.map((span) => {
          const name = describeYears(span);
          const label = `${name}: ${span.count ? plural(span.count, 'record') : 'none seen'}`;
          return (
            <button
              key={name}
              type="button"
              aria-label={label}
              title={label}
              aria-pressed={picked.includes(name)}
              data-gap={!span.count}
              disabled={!span.count && !picked.includes(name)}
              onClick={() => toggle(name)}
            >
              <span className="year-bar" style={{ height: `${(span.count / largest || 1) * 24}px` }} />
              <span className="year-name">{span.count ? name : '–'}</span>
            </button>
          );
        })}
      </div>
      {gaps.length > 0 && <p className="year-gaps clip">None seen in {gaps.join(', ')}</p>}
    </div>
  );
}

const BY_NAME = new Intl.Collator(undefined, { numeric: true });
const OFFSITE_NAMES: Record<string, string> = { no: 'this host', yes: 'offsite' };

function chipsFor(values: number): number {
  if (values > MOST_FOR_CHIPS) return 0;
  return values > CHIPS_SHOWN + 1 ? CHIPS_SHOWN : values;
}

function Chips({ field, counts, picked, toggle }: FacetProps) {
  const nameOf = (name: string): string => inert((field === 'offsite' && OFFSITE_NAMES[name]) || name);
  const room = chipsFor(counts.length);
  const { shown = [], rest = [] } = Object.groupBy(counts, ([name], at) =>
    at < room || picked.includes(name) ? 'shown' : 'rest',
  );
  return (
    <div className="facet-values">
      {shown.map(([name, count]) => (
        <button
          key={name}
          type="button"
          className="chip"
          aria-pressed={picked.includes(name)}
          onClick={() => toggle(name)}
        >
          <bdi className="clip" title={nameOf(name)}>
            {nameOf(name)}
          </bdi>{' '}
          <span className="muted figure">{formatNumber(count)}</span>
        </button>
      ))}
      {rest.length > 0 && (
        <select
          className="chip"
          aria-label={`More by ${titleOf(field)}`}
          value=""
          onChange={({ target }) => toggle(target.value)}
        >
          <option value="">
            {shown.length ? `${formatNumber(rest.length)} more` : `Any of ${formatNumber(rest.length)}`}
          </option>
          {rest
            .slice(0, MOST_OPTIONS)
            .sort(([a], [b]) => BY_NAME.compare(a, b))
            .map(([name, count]) => (
              <option key={name} value={name}>{`${nameOf(name)} (${formatNumber(count)})`}</option>
            ))}
        </select>
      )}
    </div>
  );
}

function titleOf(field: string): string {
  if (field.startsWith(ANALYSTS)) return inert(field.slice(ANALYSTS.length));
  return field === 'offsite' ? 'Kept on' : field.charAt(0).toUpperCase() + field.slice(1);
}

interface FacetsProps {
  counts: Breakdown;
  /** The records are a few out of many, so a year without any is no gap. */
  sparse?: boolean;
  where: Condition[];
  onChange: (where: Condition[]) => void;
}

/** Records counted by year, body, kind and whatever else `counts` holds. Each count is a filter. */
export function Facets({ counts, sparse, where, onChange }: FacetsProps) {
  const facets = Object.entries(counts).flatMap(([field, found]) => {
    const picked = where.filter((each) => each.field === field).map(({ text }) => text);
    // A choice stays in view when the other filters leave it nothing, or it could not be taken back.
    const emptied: Counts = picked.filter((text) => !found.some(([name]) => name === text)).map((text) => [text, 0]);
    const all = [...(field === 'year' ? found.toReversed() : found), ...emptied];
    if (!picked.length && all.every(([name]) => field === 'offsite' && name === 'no')) return [];
    const toggle = (text: string): void =>
      onChange(
        picked.includes(text)
          ? where.filter((each) => each.field !== field || each.text !== text)
          : [...where, { field, text }],
      );
    const Values = field === 'year' && !sparse && all.length > 1 ? Years : Chips;
    return (
      <div key={field} className="facet" role="group" aria-label={titleOf(field)}>
        <bdi className="muted clip">{titleOf(field)}</bdi>
        <Values field={field} counts={all} picked={picked} toggle={toggle} />
      </div>
    );
  });
  return facets.length > 0 && <div className="facets">{facets}</div>;
}
