import type { Address } from '../../shared/model/address.ts';
import { MAX_URL_LENGTH } from '../../shared/model/limits.ts';
import { withoutSession } from './address.ts';

const MAX_TEXT_LENGTH = 300;
const DAY_LENGTH = 'YYYY-MM-DD'.length;

const tidyText = (text: string): string | undefined => text.trim().slice(0, MAX_TEXT_LENGTH) || undefined;

/** Bounds an address's fields in place, and fills those that follow from others. `listedOn` is the HTML page that gave it. */
export function tidyFields(address: Address, listedOn: string | undefined): void {
  if (address.title !== undefined) address.title = tidyText(address.title);
  if (address.body !== undefined) address.body = tidyText(address.body);
  if (address.modified !== undefined) address.modified = address.modified.slice(0, DAY_LENGTH) || undefined;
  // March's minutes are not of the day in April on which they were changed.
  const date = address.date?.slice(0, DAY_LENGTH) || (address.period ? undefined : address.modified);
  if (date !== address.date) address.date = date;
  if (address.size !== undefined && !(address.size >= 0 && Number.isFinite(address.size))) address.size = undefined;
  const foundOn = address.foundOn ?? listedOn;
  if (foundOn !== undefined) address.foundOn = foundOn.length <= MAX_URL_LENGTH ? withoutSession(foundOn) : undefined;
}
