import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef } from 'react';
import { ANALYSTS, type Condition, NO_FILTER } from '../../../shared/model/record-filter.ts';
import { type FilterOption, isNarrowed, type RecordQuery } from '../../../shared/model/record-query.ts';
import { MAX_SEARCH_LENGTH } from '../../../shared/model/search-terms.ts';
import { listFirst } from '../../../shared/wording/format.ts';
import { buttonFor, useCommands } from '../../app/commands.ts';
import { IconButton, SearchField } from '../../ui/index.ts';
import { Dropdown, isSame, Options } from './picker.tsx';

export const PICKERS = [
  { title: 'Source', field: 'source', keys: 's' },
  { title: 'Body', field: 'body', keys: 'b' },
  { title: 'Kind', field: 'kind', keys: 'i' },
  { title: 'Your columns', field: 'fields', keys: 'y' },
] as const;

function focusRows(event: KeyboardEvent): void {
  if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
  event.preventDefault();
  document.querySelector<HTMLElement>('.records-table [role=listbox]')?.focus();
}

interface FilterRowProps<Field> {
  /** What is searched, such as "records". */
  subject: string;
  query: RecordQuery;
  onChange: (query: RecordQuery) => void;
  pickers: readonly { title: string; field: Field; keys: string }[];
  optionsOf: (field: Field) => Promise<FilterOption[]>;
  /** Further filters. */
  more?: ReactNode;
  children?: ReactNode;
}

/** A search, and a picker for each field. */
export function FilterRow<Field extends string>({
  subject,
  query,
  onChange,
  pickers,
  optionsOf,
  more,
  children,
}: FilterRowProps<Field>) {
  const search = useRef<HTMLInputElement>(null);
  const clear = {
    id: 'clear-filters',
    title: 'Clear the filters',
    icon: X,
    keys: 'shift+c',
    enabled: isNarrowed(query),
    run: () => onChange(NO_FILTER),
  };
  useCommands('Filters', [
    { id: 'search-records', title: 'Search', keys: '/', run: () => search.current?.select() },
    clear,
  ]);
  const toggle = (condition: Condition): void => {
    const others = query.where.filter((each) => !isSame(each, condition));
    onChange({ ...query, where: others.length < query.where.length ? others : [...others, condition] });
  };
  return (
    <div className="filter-bar" role="search">
      <SearchField
        ref={search}
        label={`Search ${subject}`}
        maxLength={MAX_SEARCH_LENGTH}
        value={query.search}
        onChange={(typed) => onChange({ ...query, search: typed })}
        onKeyDown={focusRows}
      />
      {pickers.map(({ title, field, keys }) => {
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
                load={() => optionsOf(field)}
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
      {more}
      {clear.enabled && <IconButton {...buttonFor(clear)} />}
      {children}
    </div>
  );
}
