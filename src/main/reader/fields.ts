import type { Address } from '../../shared/model/address.ts';
import { findBodies } from './find-body.ts';
import { findDates, findPeriods } from './find-date.ts';
import { chiefStatus, findModified, findSize, findStatus } from './find-details.ts';
import { findKinds } from './find-kind.ts';
import { fullDateOf } from './full-dates.ts';
import type { LinkContext } from './link-context.ts';
import { type Resolved, resolve } from './resolver.ts';

export type Fields = Omit<Address, 'url' | 'foundOn'>;

const MONTH_LENGTH = 'YYYY-MM'.length;
const monthOf = (date: string): string => date.slice(0, MONTH_LENGTH);
const yearOf = (period: string): string => period.slice(0, 'YYYY'.length);

const saysSomething = ({ label }: LinkContext): boolean =>
  !!label.words.subject || label.when.days.length > 0 || !!label.when.month || label.when.years.length > 0;

const titleOf = (link: LinkContext): string =>
  saysSomething(link) ? link.label.text : link.name.text || link.label.text;

/** Seen words come before an icon's, and those that say something before "Download". */
const rankOf = (link: LinkContext): number => (saysSomething(link) ? 2 : 0) + (link.isIcon ? 0 : 1);

/** The link that says most of a file, wherever it comes on the page. */
export function fullestOf<Link extends LinkContext>(links: [Link, ...Link[]]): Link {
  return links.reduce((best, link) => {
    const [a, b] = [link.label.text, best.label.text];
    return (rankOf(link) - rankOf(best) || a.length - b.length || Number(a < b)) > 0 ? link : best;
  });
}

const pooled = <Found>(links: [LinkContext, ...LinkContext[]], find: (link: LinkContext) => Found[]): Found[] =>
  links.length === 1 ? find(links[0]) : links.flatMap(find);

const greatest = <Value extends string | number>(values: (Value | undefined)[]): Value | undefined =>
  values.reduce((best, value) => (best === undefined || (value !== undefined && value > best) ? value : best));

/** The fields of one record, from every link to it on a page. A field in doubt is left out. */
export function fieldsOf(links: [LinkContext, ...LinkContext[]]): Fields {
  const kind = resolve(pooled(links, findKinds));
  const dates = pooled(links, (link) => findDates(link, kind?.value));
  const when = resolve(dates, monthOf);
  const date = when && when.value.length > MONTH_LENGTH ? when : undefined;
  const period = date
    ? undefined
    : (when ??
      resolve(
        pooled(links, (link) => findPeriods(link, kind?.value)),
        yearOf,
      ));

  // A file may be linked by mistake from another day's row, whose words are not its title.
  const isOfDate = (link: LinkContext): boolean =>
    (resolve(findDates(link, kind?.value), monthOf) ?? when)?.value === when?.value;
  const [agreeing, ...more] = links.length > 1 ? links.filter(isOfDate) : links;
  const own: typeof links = agreeing ? [agreeing, ...more] : links;
  const body = resolve(pooled(own, (link) => findBodies(link, kind?.value)));

  const fields: Fields = { title: titleOf(fullestOf(own)) || undefined };
  const set = <Name extends keyof NonNullable<Address['reasons']>>(
    name: Name,
    resolved: Resolved<NonNullable<Fields[Name]>> | undefined,
  ): void => {
    if (!resolved) return;
    fields[name] = resolved.value;
    fields.reasons ??= {};
    fields.reasons[name] = resolved.reason;
  };
  set('date', date);
  set('period', period);
  set('body', body);
  set('kind', kind);

  const isOwnDay = (link: LinkContext): boolean => !link.nearby || fullDateOf(link.nearby, link)?.value === date?.value;
  const status = (date ?? period) && chiefStatus(own.map((link) => findStatus(link, isOwnDay(link))));
  const [size, modified] = [greatest(links.map(findSize)), greatest(links.map(findModified))];
  if (status) fields.meetingStatus = status;
  if (size) fields.size = size;
  if (modified) fields.modified = modified;
  return fields;
}
