/** The analyst's own columns, by heading, as text. */
export type Fields = Record<string, string>;

export const MAX_NOTE_LENGTH = 2000;

/** Best first. */
const NAME_HEADINGS = [
  /^(?:(?:body|agency|entity|office|organi[sz]ation|official|full)[ _-]?)?(?:name|nom|nombre)$/i,
  /^(?:public[ _-])?(?:body|agency|entity|office|organi[sz]ation|government|jurisdiction|board|behörde|organismo|organisme)$/i,
  /^(?:town|city|village|municipality|district|school|gemeinde|stadt|commune|municipio)(?:[ _-]?name)?$/i,
];
const NOT_A_NAME = /\b(?:id|code|notes?|comments?|contact|clerk|phone|e-?mail|type|state|status|url|site)\b|_id$/i;

export const hasColumns = ({ fields }: { fields: Fields }): boolean => Object.keys(fields).length > 0;

/** What the analyst calls the body, where a column says. A blank name is none, and no other column stands in for it. */
export function nameIn(fields: Fields): string | undefined {
  const texts = Object.entries(fields).filter(([, text]) => !text || /\p{L}/u.test(text));
  for (const pattern of NAME_HEADINGS) {
    const named = texts.find(([heading]) => pattern.test(heading));
    if (named) return named[1] || undefined;
  }
  return texts.find(([heading, text]) => text && !NOT_A_NAME.test(heading))?.[1];
}

/** The columns of bodies that share a host, with each value said once. */
export function mergeFields(all: Fields[]): Fields {
  const byHeading = Map.groupBy(all.flatMap(Object.entries<string>), ([heading]) => heading);
  return Object.fromEntries(
    [...byHeading].map(([heading, cells]) => [
      heading,
      [...new Set(cells.map(([, text]) => text))].filter(Boolean).join('; '),
    ]),
  );
}

/** Every heading, in the order of first use. */
export const headingsOf = (all: Fields[]): string[] => [...new Set(all.flatMap((fields) => Object.keys(fields)))];

/** Whether one of the columns holds `text`, which is in lower case. */
export const fieldsHold = (fields: Fields, text: string): boolean =>
  Object.values(fields).some((value) => value.toLowerCase().includes(text));
