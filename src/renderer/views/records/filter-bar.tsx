import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { isDayOrPeriod } from '../../../shared/model/days.ts';
import { ANALYSTS, type Condition, NO_FILTER } from '../../../shared/model/record-filter.ts';
import { isNarrowed, type ListName, RECORD_STATES, type RecordQuery } from '../../../shared/model/record-query.ts';
import { MAX_SEARCH_LENGTH } from '../../../shared/model/search-terms.ts';
import { listFirst } from '../../../shared/wording/format.ts';
import { api, useAnswer } from '../../api.ts';
import { buttonFor, useCommands } from '../../app/commands.ts';
import { Years } from '../../parts/facets.tsx';
import { Field, IconButton, SearchField } from '../../ui/index.ts';
import { Dropdown, isSame, Options } from './picker.tsx';
import { useRecordQuery } from './state.ts';

const PICKERS = [
  { title: 'Source', field: 'source', keys: 's' },
  { title: 'Body', field: 'body', keys: 'b' },
  { title: 'Kind', field: 'kind', keys: 'i' },
  { title: 'Your columns', field: 'fields', keys: 'y' },
] as const;
const STATE_TITLES = { all: 'Listed or removed', listed: 'Still listed', removed: 'Removed', excluded: 'Excluded' };

function DateField({
  label,
  value = '',
  onChange,
}: {
  label: string;
  value?: string;
  onChange: (value?: string) => void;
}) {
  const [typed, setTyped] = useState(value);
  return (
    <Field label={label}>
      <input
        placeholder="2026-03-04"
        value={typed}
        aria-invalid={!!typed && !isDayOrPeriod(typed)}
        onChange={({ target }) => {
          setTyped(target.value);
          if (!target.value || isDayOrPeriod(target.value)) onChange(target.value || undefined);
        }}
      />
    </Field>
  );
}

function Dates({ close }: { close: () => void }) {
  const [query, setQuery] = useRecordQuery();
  const { from, to } = query;
  const years = useAnswer(() =>
    api.search.options({ list: 'records', query: { ...query, from: undefined, to: undefined }, field: 'year' }),
  ).data;
  const pickYear = (year: string): void => {
    const only = from === year && to === year ? undefined : year;
    setQuery({ ...query, from: only, to: only });
    close();
  };
  const closeOnEnter = ({ key }: KeyboardEvent): unknown => key === 'Enter' && close();
  return (
    <div className="stack filter-dates">
      <div className="row" onKeyUp={closeOnEnter}>
        <DateField label="From" value={from} onChange={(day) => setQuery({ ...query, from: day })} />
        <DateField label="To" value={to} onChange={(day) => setQuery({ ...query, to: day })} />
      </div>
      <p className="muted small">A day, a month such as 2026-03, or a year.</p>
      {!!years?.length && (
        <Years
          counts={years.map(({ text, count }) => [text, count])}
          picked={from && from === to ? [from] : []}
          toggle={pickYear}
        />
      )}
    </div>
  );
}

function describeDates({ from, to }: RecordQuery): string | undefined {
  if (from && to) return from === to ? from : `${from} to ${to}`;
  return (from && `from ${from}`) || (to && `to ${to}`);
}

function focusRows(event: KeyboardEvent): void {
  if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
  event.preventDefault();
  document.querySelector<HTMLElement>('.records-table [role=listbox]')?.focus();
}

interface FilterBarProps {
  list: ListName;
  /** The query as this list applies it. */
  applied: RecordQuery;
  children?: ReactNode;
}

export function FilterBar({ list, applied, children }: FilterBarProps) {
  const [query, setQuery] = useRecordQuery();
  const search = useRef<HTMLInputElement>(null);
  const clear = {
    id: 'clear-filters',
    title: 'Clear the filters',
    icon: X,
    keys: 'shift+c',
    enabled: isNarrowed(query),
    run: () => setQuery(NO_FILTER),
  };
  useCommands('Records', [
    { id: 'search-records', title: 'Search', keys: '/', run: () => search.current?.select() },
    clear,
  ]);
  const toggle = (condition: Condition): void => {
    const others = query.where.filter((each) => !isSame(each, condition));
    setQuery({ ...query, where: others.length < query.where.length ? others : [...others, condition] });
  };
  return (
    <div className="filter-bar" role="search">
      <SearchField
        ref={search}
        label={`Search ${list === 'missing' ? 'what is missing' : list}`}
        maxLength={MAX_SEARCH_LENGTH}
        value={query.search}
        onChange={(typed) => setQuery({ ...query, search: typed })}
        onKeyDown={focusRows}
      />
      {PICKERS.filter(({ field }) => list === 'records' || field !== 'kind').map(({ title, field, keys }) => {
        const picked = query.where.filter(
          (each) => (each.field.startsWith(ANALYSTS) ? 'fields' : each.field) === field,
        );
        const value = listFirst(
          picked.map(({ text }) => text || 'none'),
          1,
        );
        return (
          <Dropdown key={field} title={title} keys={keys} value={value}>
            {(close) => (
              <Options
                title={title}
                load={() => api.search.options({ list, query: applied, field })}
                picked={picked}
                toggle={(condition) => {
                  toggle(condition);
                  close();
                }}
              />
            )}
          </Dropdown>
        );
      })}
      {list === 'records' && (
        <>
          <Dropdown title="Date" keys="d" value={describeDates(query)}>
            {(close) => <Dates close={close} />}
          </Dropdown>
          <select
            className="filter-button"
            aria-label="State"
            data-set={(query.state ?? 'all') !== 'all'}
            value={query.state ?? 'all'}
            onChange={({ target }) => setQuery({ ...query, state: RECORD_STATES[target.selectedIndex] })}
          >
            {RECORD_STATES.map((state) => (
              <option key={state} value={state}>
                {STATE_TITLES[state]}
              </option>
            ))}
          </select>
        </>
      )}
      {clear.enabled && <IconButton {...buttonFor(clear)} />}
      {children}
    </div>
  );
}
