import { type Fields, nameIn } from '../../shared/model/fields.ts';
import { ANALYSTS, type Condition } from '../../shared/model/record-filter.ts';
import type { FilterOption } from '../../shared/model/record-query.ts';

export type Count = Pick<FilterOption, 'text' | 'count'>;

function columnOptions(bySource: Count[], columns: Map<string, Fields>): FilterOption[] {
  const cells = bySource.flatMap(({ text: source, count }) =>
    Object.entries(columns.get(source) ?? {}).flatMap(([heading, cell]) =>
      cell
        .split('; ')
        .flatMap((text) => (text ? { field: ANALYSTS + heading, text, label: `${heading}: ${text}`, count } : [])),
    ),
  );
  return [...Map.groupBy(cells, ({ label }) => label).values()].map((same) =>
    same.reduce((sum, { count }) => ({ ...sum, count: sum.count + count })),
  );
}

/**
 * What a list can be narrowed to by one field, counted under the conditions on the others. `fields` is all the
 * analyst's columns, which `columns` gives for each Source.
 */
export function optionsFor<Field extends string>(
  field: Field | 'fields',
  where: Condition[],
  columns: Map<string, Fields>,
  countBy: (field: Field | 'source', where: Condition[]) => Count[],
): FilterOption[] {
  const isOwn = (name: string): boolean => (field === 'fields' ? name.startsWith(ANALYSTS) : name === field);
  const others = where.filter((each) => !isOwn(each.field));
  const counts = countBy(field === 'fields' ? 'source' : field, others);
  if (field === 'year') return counts.flatMap((each) => (each.text ? { ...each, field, label: each.text } : []));
  const labelOf = (text: string): string => {
    const name = field === 'source' && nameIn(columns.get(text) ?? {});
    return name ? `${name} (${text})` : text || `No ${field}`;
  };
  const options =
    field === 'fields'
      ? columnOptions(counts, columns)
      : counts.map((each) => ({ ...each, field, label: labelOf(each.text) }));
  return options.sort((a, b) => b.count - a.count);
}
