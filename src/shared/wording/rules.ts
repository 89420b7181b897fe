const RULES = {
  link: "the link's words",
  tooltip: "the link's tooltip",
  data: "the page's data",
  time: 'a date marked up beside the link',
  row: 'its row',
  column: "its column's heading",
  'file-name': "the file's name",
  heading: 'a heading over it',
  above: 'a line near it',
  folder: "the file's folder",
  'meeting-link': "the link to its meeting's page",
  page: "the page's title or address",
};

/** Where the reader found a field's value. */
export type Rule = keyof typeof RULES;

/** From the rule nearest to a link to the farthest. */
export const RULE_NAMES = Object.keys(RULES) as Rule[];

/** A rule in words that follow "from". A stored record may name one that the reader no longer has. */
export const describeRule = (rule: string): string => (Object.hasOwn(RULES, rule) ? RULES[rule as Rule] : rule);
