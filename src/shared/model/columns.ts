import type { Address } from './address.ts';

export type ColumnName = Exclude<keyof Address, 'meetingStatus' | 'reasons'>;

interface Column {
  holds: 'text' | 'day' | 'number';
  /** Whether another value in a later run means that the record has changed. */
  compared: boolean;
}

/** The columns of a record. They drive the store, search, diff and export. */
export const COLUMNS: Record<ColumnName, Column> = {
  url: { holds: 'text', compared: false },
  title: { holds: 'text', compared: true },
  date: { holds: 'day', compared: true },
  modified: { holds: 'day', compared: true },
  size: { holds: 'number', compared: true },
  body: { holds: 'text', compared: true },
  kind: { holds: 'text', compared: true },
  // A pager moves a record from page to page.
  foundOn: { holds: 'text', compared: false },
  period: { holds: 'day', compared: false },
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
