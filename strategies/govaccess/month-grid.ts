import {
  closest,
  type Element,
  type Harvest,
  isoDate,
  meetingFile,
  meetingsAmong,
  type Page,
  readDate,
  type Step,
  textOf,
} from '#kit';

export const GRID =
  'td:is(.calendar_day, .calendar_day_with_items, .calendar_weekendday, .calendar_today, .calendar_othermonthday)';
const EVENT = 'a.calendar_eventlink[href]';
/** A calendar has no first or last month, so each direction ends after this many without an event. */
const EMPTY_MONTHS = { earlier: 12, later: 3 };
const ARROWS = { earlier: 'prev', later: 'next' };
const MID_MONTH = 15;
const WINDOW: Harvest['incomplete'] = {
  reason: 'window',
  message: `A month grid has no total. It is read back until ${EMPTY_MONTHS.earlier} months in a row are empty.`,
};

/** Months since January of the year 0. */
type Month = number;

const partsOf = (month: Month): [year: number, month: number] => [Math.floor(month / 12), (month % 12) + 1];

function monthShownBy(page: Page): Month | undefined {
  const first = readDate(`1 ${textOf(page.first('.calendar_title_content'))}`);
  return first ? Number(first.slice(0, 4)) * 12 + Number(first.slice(5, 7)) - 1 : undefined;
}

/** A cell may name its whole date. Otherwise it starts with its day, which in the first and last rows may be another month's. */
function dayOf(cell: Element, shown: Month | undefined): string | undefined {
  const named = readDate(cell.attribs['aria-label']);
  if (named || shown === undefined) return named;
  const day = Number.parseInt(textOf(cell), 10);
  const neighbour = day > MID_MONTH ? shown - 1 : shown + 1;
  return isoDate(...partsOf(cell.attribs.class?.includes('calendar_othermonthday') ? neighbour : shown), day);
}

function eventsOn(page: Page, shown: Month | undefined): Harvest {
  const days = new Map(page.select(GRID).map((cell) => [cell, dayOf(cell, shown)]));
  const addresses = page.select(EVENT).flatMap((link) => {
    const cell = closest(link, GRID);
    const meeting = { name: link.attribs.title || textOf(link), date: cell && days.get(cell) };
    // The query only remembers the grid's own state.
    const url = page.resolve(link.attribs.href);
    return url ? meetingFile(meeting, { url: url.origin + url.pathname }) : [];
  });
  return { addresses, meetings: meetingsAmong(addresses), units: [String(shown)] };
}

type Direction = keyof typeof EMPTY_MONTHS;

const after = (month: Month, direction: Direction): Month => month + (direction === 'later' ? 1 : -1);

const endsAt = (page: Page, direction: Direction): boolean =>
  !!page.first(`.calendar_nextprev a.${ARROWS[direction]}.disabled`);

function monthStep(scope: string, month: Month, direction: Direction, emptyBefore: number): Step {
  const [year, number] = partsOf(month);
  return {
    request: { url: `${scope}/-curm-${number}/-cury-${year}`, purpose: 'read a month' },
    read(page) {
      if (!page.first(GRID)) throw new Error('The answer is not the month grid.');
      // Past its last event, the server shows the present month again.
      if ((monthShownBy(page) ?? month) !== month) return {};
      const events = eventsOn(page, month);
      const empty = events.addresses?.length ? 0 : emptyBefore + 1;
      return empty < EMPTY_MONTHS[direction] && !endsAt(page, direction)
        ? { ...events, next: monthStep(scope, after(month, direction), direction, empty) }
        : events;
    },
  };
}

/** The events of the month in hand, and of the months on both sides of it. */
export function readGrid(page: Page, scope: string): Harvest {
  const shown = monthShownBy(page);
  const children = (['later', 'earlier'] as const).flatMap((direction) =>
    shown === undefined || endsAt(page, direction) ? [] : monthStep(scope, after(shown, direction), direction, 0),
  );
  return { ...eventsOn(page, shown), children, incomplete: WINDOW };
}
