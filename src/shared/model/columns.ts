import type { Address } from './address.ts';

export type ColumnName = Exclude<keyof Address, 'meetingStatus' | 'reasons'>;

interface Column {
  holds: 'text' | 'day' | 'number';
}

/** The columns of a record. They drive the store, search and export. */
export const COLUMNS: Record<ColumnName, Column> = {
  url: { holds: 'text' },
  title: { holds: 'text' },
  date: { holds: 'day' },
  modified: { holds: 'day' },
  size: { holds: 'number' },
  body: { holds: 'text' },
  kind: { holds: 'text' },
  foundOn: { holds: 'text' },
  period: { holds: 'day' },
};

export const COLUMN_NAMES = Object.keys(COLUMNS) as ColumnName[];

export const isColumn = (name: string): name is ColumnName => Object.hasOwn(COLUMNS, name);

/** A stored line as its field's value. */
export const valueIn = (name: ColumnName, cell: string): string | number =>
  COLUMNS[name].holds === 'number' ? Number(cell) : cell;

/** An address as it is listed among others. An `offsite` one is a file on another host, and was never requested. */
export type Listed = Address & { offsite?: true };

/** A probe's addresses, and then its offsite files. */
export const listedIn = ({ addresses, offsite = [] }: { addresses: Address[]; offsite?: Address[] }): Listed[] => [
  ...addresses,
  ...offsite.map((file): Listed => ({ ...file, offsite: true })),
];
