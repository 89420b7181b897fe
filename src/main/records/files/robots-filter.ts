import { parseRobots } from '../../authority/robots.ts';

/** Gives those of one origin's addresses that its robots.txt allows. */
export type RobotsFilter = (urls: string[]) => string[];

/** The longest part of a rule that an address must hold, as it is written, for the rule to match. */
function literalIn(rule: string): string {
  const runs = rule.replace(/%[\da-f]{0,2}/gi, ' ').match(/[\w./?=&-]+/g) ?? [];
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest), '');
}

export function robotsFilter(origin: string, text: string): RobotsFilter {
  const rules = [...text.matchAll(/disallow[^\S\r\n]*:([^#\r\n]*)/gi)].flatMap(([, rule = '']) => rule.trim() || []);
  if (!rules.length) return (urls) => urls;
  const robots = parseRobots(origin, text);
  // A list may hold millions, and parsing each would take longer than the run. An escape may spell any rule.
  const mayBeForbidden = new RegExp(['%', ...rules.map((rule) => literalIn(rule).replace(/[.?]/g, '\\$&'))].join('|'));
  return (urls) => urls.filter((url) => !mayBeForbidden.test(url) || robots.allows(new URL(url)));
}
