import type { RecordKind } from '../../shared/model/address.ts';
import type { Rule } from '../../shared/wording/rules.ts';
import { isMeetingPaper, namesArchive, restOf, WEEKDAYS, wordsOf } from '../page/words.ts';
import { allows, type Dated, fullDateOf, fullMonthOf, yearAround } from './full-dates.ts';
import type { LinkContext } from './link-context.ts';
import { NO_PHRASE, type Phrase } from './phrases.ts';
import { type Candidate, offer } from './resolver.ts';

/** The link outweighs any one other witness, and its row and its file's name together outweigh the link. */
const WEIGHTS = { link: 12, row: 8, name: 6, above: 4, far: 3, doubtful: 1 };
/** What a typed date loses when the file's name has the same day in another year, and what a heading's year then adds. */
const YEAR_IN_DISPUTE = 4;

const DAY_ALONE = /^(\D{0,16})(\d\d?)(st|nd|rd|th)?\b(\D{0,30})$/i;
const LIKE_A_DATE = /\b\d\d?(?:st|nd|rd|th)?,? (?:[a-z]{3,10},? )?(?:19|20)\d\d\b/i;

/** An agenda or minutes are of one meeting. An attachment may be about any time. */
type Finder = (link: LinkContext, isPaper: boolean) => Candidate[];

const offerDate = (dated: Dated | undefined, rule: Rule, weight: number): Candidate[] =>
  dated ? offer(dated.value, rule, dated.quote, weight) : [];

/** A paper's month is a candidate too: "January minutes" may stand under the February meeting that approved them. */
const ownDate = (phrase: Phrase, link: LinkContext, isPaper: boolean): Dated | undefined =>
  fullDateOf(phrase, link) ?? (isPaper ? fullMonthOf(phrase, link) : undefined);

/** Whether a text has years, and none is within a year of this date. */
const isFarFrom = ({ when }: Phrase, date: string): boolean =>
  when.years.length > 0 && when.years.every((year) => Math.abs(year - Number.parseInt(date, 10)) > 1);

const inLink: Finder = (link, isPaper) => {
  const { label, isIcon, nearby } = link;
  const dated = ownDate(label, link, isPaper);
  // "8.1.12 Tree survey", under a meeting of 2025, is an item's number.
  const isNumber = !isPaper && label.when.isShort && dated && nearby && isFarFrom(nearby, dated.value);
  return offerDate(dated, 'link', isNumber || (isIcon && nearby?.rule === 'row') ? WEIGHTS.doubtful : WEIGHTS.link);
};

const inTooltip: Finder = (link) => offerDate(fullDateOf(link.tooltip, link), 'tooltip', WEIGHTS.name - 1);

const numbersOf = (date: string): string => date.slice(2).split('-').sort().join();

const inName: Finder = (link, isPaper) => {
  const { name, label, nearby } = link;
  const { isBareNumber, isShort, days } = name.when;
  if (isBareNumber && days.length && !days.some((day) => allows(label.when, day))) return [];
  const dated = ownDate(name, link, isPaper);
  // A name's `19.3.14` may have its year first, which the date near it shows.
  const near = isShort && dated && nearby && fullDateOf(nearby, link);
  const isReordered = near && near.value !== dated.value && numbersOf(near.value) === numbersOf(dated.value);
  return offerDate(dated, 'file-name', isBareNumber || isReordered ? WEIGHTS.doubtful : WEIGHTS.name);
};

const nearLink: Finder = (link, isPaper) => {
  const { nearby, label } = link;
  if (!nearby || (label.words.kind === 'minutes' && namesArchive(label.text))) return [];
  // The link has a day of its own that cannot be settled, and this is not it.
  if (label.when.days.length && !link.isIcon && !fullDateOf(label, link)) return [];
  const dated = fullDateOf(nearby, link);
  const isAbove = nearby.rule === 'above' || nearby.rule === 'heading';
  if (isAbove && dated && !label.when.isShort && isFarFrom(label, dated.value)) return [];
  // Its own line has a date that cannot be read, such as "Apirl 16, 2024".
  if (isAbove && link.row.some(({ text, when }) => !when.days.length && LIKE_A_DATE.test(text))) return [];
  const isLoose = nearby.rule === 'above' || (nearby.rule === 'heading' && isPaper);
  return offerDate(dated, nearby.rule, isLoose ? WEIGHTS.above : WEIGHTS.row);
};

/** "Advisory Board, May 2010", just before the link. */
const monthBeside: Finder = (link, isPaper) => {
  const [before] = link.row;
  return isPaper && before?.when.years.length ? offerDate(fullMonthOf(before, link), 'row', WEIGHTS.row) : [];
};

const inColumn: Finder = (link) => offerDate(fullDateOf(link.column, link), 'column', WEIGHTS.above + 1);

/** The day of "Tuesday 5" or "16th - Agenda". A bare number may be an item's, and "2nd quarter" is no day. */
function dayAloneIn(text: string): number | undefined {
  const [, before = '', day, ordinal, after = ''] = DAY_ALONE.exec(text) ?? [];
  return day && (ordinal || WEEKDAYS.test(wordsOf(before))) && !restOf(before + after) && !WEEKDAYS.test(wordsOf(after))
    ? Number(day)
    : undefined;
}

/** "Tuesday 5th", under "March 2024". */
const underMonth: Finder = (link) => {
  const heading = link.headings.find(({ when }) => when.month || when.days.length);
  if (!heading?.when.month) return [];
  const own = [link.label, ...link.row].find(({ text, when }) => !when.month && !when.days.length && dayAloneIn(text));
  const days = own ? [{ month: heading.when.month, day: dayAloneIn(own.text) ?? 0 }] : [];
  const whole = { ...heading, text: `${own?.text} … ${heading.text}`, when: { days, years: heading.when.years } };
  return offerDate(fullDateOf(whole, link), 'heading', WEIGHTS.above + 1);
};

const inFolder: Finder = (link) => offerDate(fullDateOf(link.datedFolder, link), 'folder', WEIGHTS.far - 1);

const ofMeetingPage: Finder = (link) => offerDate(fullDateOf(link.page.meeting, link), 'page', WEIGHTS.far);

const FINDERS = [inLink, inTooltip, inName, nearLink, monthBeside, inColumn, underMonth, inFolder, ofMeetingPage];

/** People type last year's number in January, and copy last year's row. The year of the list around the link settles it. */
function weighYears(candidates: Candidate[], link: LinkContext): Candidate[] {
  const named = candidates.find(({ rule, weight }) => rule === 'file-name' && weight === WEIGHTS.name)?.value;
  const isSameDay = ({ value }: Candidate): boolean => value.slice(4) === named?.slice(4);
  if (!candidates.some((each) => isSameDay(each) && each.value !== named)) return candidates;
  const around = yearAround(link) ?? NO_PHRASE;
  return candidates.map((each) => {
    if (!isSameDay(each)) return each;
    const doubt = each.value === named ? 0 : YEAR_IN_DISPUTE;
    const support = around.when.years.includes(Number.parseInt(each.value, 10)) ? YEAR_IN_DISPUTE : 0;
    return { ...each, weight: Math.max(each.weight - doubt, WEIGHTS.doubtful) + support };
  });
}

/** Among the papers of 2024, "Jan 24" names only a month. Where days come first, so does "Nov 23". */
function withShortYearsRead(link: LinkContext): LinkContext {
  const { label, name, nearby } = link;
  if (!label.when.mayBeYear && !name.when.mayBeYear && !nearby?.when.mayBeYear) return link;
  const known = [label, name, nearby, yearAround(link)].flatMap((phrase) => phrase?.when.years ?? []);
  if (link.page.order === 'day-first') known.push(...known.map((year) => year - 1));
  const read = <Read extends Phrase>(phrase: Read): Read => {
    const { days, years, mayBeYear } = phrase.when;
    const [day] = days;
    if (!day || !mayBeYear || years.length || !known.includes(2000 + day.day)) return phrase;
    return { ...phrase, when: { days: [], month: day.month, years: [2000 + day.day] } };
  };
  return { ...link, label: read(label), name: read(name), nearby: nearby && read(nearby) };
}

/** The days that a link's record may be of, as `YYYY-MM-DD`, and for a meeting's paper the months too. */
export function findDates(written: LinkContext, kind: RecordKind | undefined): Candidate[] {
  const link = withShortYearsRead(written);
  const isPaper = isMeetingPaper(kind);
  const candidates: Candidate[] = [];
  for (const find of FINDERS) candidates.push(...find(link, isPaper));
  return candidates.length > 1 ? weighYears(candidates, link) : candidates;
}

const PERIOD_WEIGHTS = { link: 12, 'file-name': 7, row: 6, column: 4, heading: 3, folder: 2, page: 1 };
/** A longer heading is a title, whose year may be its matter. */
const MOST_WORDS_OF_PERIOD = 4;
/** A later year is a plan's horizon, as in "Vision 2030". */
const LAST_PERIOD = new Date().getFullYear() + 2;

/** A fiscal year goes by the year in which it ends. Any other span of two goes by its first. */
function yearIn({ when: { years, isFiscal }, text }: Phrase): Dated | undefined {
  const [first, second] = years;
  if (!first || first > LAST_PERIOD || years.length > 2 || (second && second !== first + 1)) return undefined;
  return { value: String(isFiscal ? (second ?? first) : first), quote: text };
}

/** `2024-03` is a month in the name of minutes, and a number in that of a resolution. */
const withNumberedMonth = (phrase: Phrase): Phrase =>
  phrase.when.numberedMonth ? { ...phrase, when: { ...phrase.when, month: phrase.when.numberedMonth } } : phrase;

/** The months and years that a record without a day may be of. */
export function findPeriods(written: LinkContext, kind: RecordKind | undefined): Candidate[] {
  const link = withShortYearsRead(written);
  const find = (phrase: Phrase | undefined, rule: keyof typeof PERIOD_WEIGHTS): Candidate[] => {
    if (!phrase) return [];
    const month = fullMonthOf(isMeetingPaper(kind) ? withNumberedMonth(phrase) : phrase, link);
    return offerDate(month ?? yearIn(phrase), rule, PERIOD_WEIGHTS[rule]);
  };
  const own = [...find(link.label, 'link'), ...find(link.name, 'file-name')];
  // A form is not of the year that happens to head its page.
  if (!kind && link.label.words.subject) return own;
  const isPeriod = ({ when, words }: Phrase): boolean =>
    !when.days.length &&
    (!!when.month || when.years.length > 0) &&
    (!words.subject ||
      ((words.kinds.length > 0 || words.namesMeeting) && words.subject.split(' ').length <= MOST_WORDS_OF_PERIOD));
  return [
    ...own,
    ...find(link.row.find(isPeriod) ?? link.rowYear, 'row'),
    ...find([link.column].find(isPeriod), 'column'),
    ...find(link.headings.find(isPeriod), 'heading'),
    ...find(link.datedFolder, 'folder'),
    ...find(link.page.titles.find(isPeriod) ?? link.page.year, 'page'),
  ];
}
