import type { Address } from '../../../shared/model/address.ts';
import type { ColumnName } from '../../../shared/model/columns.ts';

type Cell = Address[ColumnName];

/** Some records by column, each cell ending its line. A column that none of them fills is left out. */
export interface ColumnBatch {
  count: number;
  columns: Partial<Record<string, Buffer>>;
}

const oneLine = (cell: Cell): Cell =>
  typeof cell === 'string' && cell.includes('\n') ? cell.replaceAll('\n', ' ') : cell;

/** `urls` is their first column, where that is in hand. */
export function columnBatchOf(records: Address[], urls?: Buffer): ColumnBatch {
  const columns: ColumnBatch['columns'] = { url: urls };
  // Most records fill few columns, so their own keys are the quicker way round.
  for (const record of records) {
    for (const key in record) {
      const name = key as ColumnName;
      if (columns[name] || record[name] === undefined) continue;
      columns[name] = Buffer.from(`${records.map((each) => oneLine(each[name])).join('\n')}\n`);
    }
  }
  return { count: records.length, columns };
}

/** One line a record, or nothing when none fills it. */
export function columnOf(batches: ColumnBatch[], name: ColumnName): Buffer | undefined {
  if (!batches.some(({ columns }) => columns[name])) return undefined;
  return Buffer.concat(batches.map(({ count, columns }) => columns[name] ?? Buffer.alloc(count, '\n'))).subarray(0, -1);
}
