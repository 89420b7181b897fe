// The stuff of the invented town's records. It is the same on every run.

const TOPICS =
  `Harbor Street repaving; Water main replacement; Library roof repair; Short-term rentals; Stormwater fees;
  Ferry landing lease; Downtown parking; Tree canopy plan; Fire station bond; Sidewalk dining; Seawall survey;
  Transit fares; Accessory dwellings; Landfill closure; Street lighting; Broadband grant; Flood zone map`.split(/;\s+/);

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

export const topic = (index: number): string => TOPICS[(index * 7) % TOPICS.length] ?? '';

export const slug = (text: string): string => text.toLowerCase().replace(/\W+/g, '-');

/** The date of one of `count` events that are spread over a year. */
export const dayOf = (year: number, index: number, count: number): string =>
  new Date(Date.UTC(year, 0, 6 + Math.floor((index * 345) / count))).toISOString().slice(0, 10);

export interface Item {
  path: string;
  date: string;
  title: string;
}

/** `count` numbered items of one year, such as "Ordinance 2024-07: Stormwater fees". */
export const numbered = (folder: string, kind: string, year: number, count: number): Item[] =>
  times(count, (index) => {
    const number = `${year}-${String(index + 1).padStart(2, '0')}`;
    const about = topic(year + index);
    return {
      path: `/${folder}/${year}/${number}-${slug(about)}`,
      date: dayOf(year, index, count),
      title: `${kind} ${number}: ${about}`,
    };
  });
