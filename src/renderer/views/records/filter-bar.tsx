import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { isDayOrPeriod } from '../../../shared/model/days.ts';
import { type ListName, RECORD_STATES, type RecordQuery } from '../../../shared/model/record-query.ts';
import { api, useAnswer } from '../../api.ts';
import { Years } from '../../parts/facets.tsx';
import { FilterRow, PICKERS } from '../../parts/record/filter-row.tsx';
import { Dropdown, Options } from '../../parts/record/picker.tsx';
import { Field } from '../../ui/index.ts';
import { useRecordQuery } from './state.ts';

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
        placeholder="Any"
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
  const closeOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter') return;
    // The focus returns to the button, which the same key would press.
    event.preventDefault();
    close();
  };
  return (
    <div className="stack filter-dates">
      <div className="row" onKeyDown={closeOnEnter}>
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

interface FilterBarProps {
  list: ListName;
  /** The query as this list applies it. */
  applied: RecordQuery;
  children?: ReactNode;
}

export function FilterBar({ list, applied, children }: FilterBarProps) {
  const [query, setQuery] = useRecordQuery();
  const { state } = query;
  const more = (
    <>
      <Dropdown title="Date" keys="d" value={describeDates(query)}>
        {(close) => <Dates close={close} />}
      </Dropdown>
      <Dropdown title="State" keys="t" value={state}>
        {(close) => (
          <Options
            title="State"
            load={() => api.search.options({ list, query, field: 'state' })}
            picked={state ? [{ field: 'state', text: state }] : []}
            toggle={({ text }) => {
              setQuery({ ...query, state: RECORD_STATES.find((each) => each === text && each !== state) });
              close();
            }}
          />
        )}
      </Dropdown>
    </>
  );
  return (
    <FilterRow
      subject={list === 'missing' ? 'what is missing' : list}
      query={query}
      onChange={setQuery}
      pickers={PICKERS.filter(({ field }) => list === 'records' || field !== 'kind')}
      optionsOf={(field) => api.search.options({ list, query: applied, field })}
      more={list === 'records' && more}
    >
      {children}
    </FilterRow>
  );
}
