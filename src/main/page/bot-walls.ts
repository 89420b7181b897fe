import { KiB } from '../../shared/model/limits.ts';
import type { Evidence } from '../../shared/model/report.ts';
import { type Element, textOf } from './html.ts';
import type { Page } from './page.ts';

export interface Wall {
  name: string;
  evidence: Evidence;
}

/** Headers that a vendor sends only when it has stepped in. Being behind one is not being blocked. */
const HEADERS: [name: string, header: string, value: RegExp][] = [
  ['Cloudflare', 'cf-mitigated', /challenge/i],
  ['AWS WAF', 'x-amzn-waf-action', /challenge|captcha|block/i],
  ['DataDome', 'x-dd-b', /.+/],
  ['Vercel', 'x-vercel-mitigated', /.+/],
];

/** Marks that count only on a page with almost no content. Those that ordinary pages load need a refusal besides. */
const MARKS: { name: string; mark: RegExp; also?: RegExp; refusal?: true }[] = [
  { name: 'Cloudflare', mark: /_cf_chl_opt|<title>\s*Just a moment\.\.\./ },
  { name: 'Cloudflare', mark: /cf-browser-verification|jschl[_-](?:vc|answer)|__cf_chl_\w*tk__/ },
  { name: 'Cloudflare', mark: /Checking your browser before accessing/, also: /cloudflare/i },
  { name: 'Cloudflare', mark: /Attention Required!|Sorry, you have been blocked/, also: /cloudflare/i },
  { name: 'Akamai', mark: /<title>\s*Access Denied/i, also: /Reference(?:&#32;| )(?:&#35;|#)|edgesuite/ },
  { name: 'AWS WAF', mark: /gokuProps/ },
  { name: 'AWS WAF', mark: /awswaf\.com/, refusal: true },
  { name: 'CloudFront', mark: /ERROR: The request could not be satisfied/, refusal: true },
  { name: 'Incapsula', mark: /Incapsula incident ID|<iframe[^>]{0,200}(?:_Incapsula_Resource|incapsula\.com)/i },
  { name: 'DataDome', mark: /captcha-delivery\.com/, refusal: true },
  { name: 'Sucuri', mark: /Sucuri WebSite Firewall - Access Denied|sucuri_cloudproxy_js/i },
  { name: 'Anubis', mark: /id=["']anubis_challenge/ },
  { name: 'F5', mark: /<title>\s*Request Rejected/i, also: /support ID/i },
];

const GATE_TITLE = /Request Access\s*<\/title>/i;
const OF_ROBOTS = /automated (?:scraping|access|requests|traffic)|potentially automated|unusual traffic/i;
const FIELD =
  'select, textarea:not([name*=captcha i]), input:not([type=hidden i], [type=submit i], [type=button i], [name*=captcha i])';

/** A records office's form has this title and a CAPTCHA too. A gate speaks of robots, or has nothing else to fill in. */
const isOwnGate = (page: Page): boolean =>
  page.mentions(GATE_TITLE) &&
  page.mentions(/captcha/i) &&
  (page.mentions(OF_ROBOTS) || (!page.first(FIELD) && !page.links.length));

const LARGEST_WALL = 256 * KiB;
const LITTLE_TEXT = 2500;
/** A page with this many links is content, whatever marks it holds. */
export const WALL_LINKS = 40;

/** A page that comes with one of these is no content, however much text pads it. */
const TURNED_AWAY = [403, 429, 503];

const isHidden = ({ attribs }: Element): boolean =>
  'hidden' in attribs || /display: ?none|visibility: ?hidden/i.test(attribs.style ?? '');

const hasLittleContent = (page: Page): boolean =>
  textOf(page.dom, isHidden).length < LITTLE_TEXT && page.links.length < WALL_LINKS;

function markedWall(page: Page): Wall | undefined {
  const refused = [202, 403, 405].includes(page.status);
  const found: (typeof MARKS)[number] | undefined =
    MARKS.find(
      ({ mark, also, refusal }) => (refused || !refusal) && page.mentions(mark) && (!also || page.mentions(also)),
    ) ?? (isOwnGate(page) ? { name: "The site's own gate", mark: GATE_TITLE } : undefined);
  if (found && ((!found.refusal && TURNED_AWAY.includes(page.status)) || hasLittleContent(page))) {
    return { name: found.name, evidence: page.quote(`${found.name}: its mark on a page with no content`, found.mark) };
  }
  // Ordinary pages load this script too, so it counts only when there is nothing else at all.
  const script = /_Incapsula_Resource|incapsula\.com/i;
  if (!page.mentions(script) || textOf(page.dom) || page.title) return undefined;
  return { name: 'Incapsula', evidence: page.quote('Incapsula: its script on an empty page', script) };
}

export const challengeHeader = (headers: Record<string, string>): (typeof HEADERS)[number] | undefined =>
  HEADERS.find(([, header, value]) => value.test(headers[header] ?? ''));

/** A bot wall is reported, and never passed. */
export function detectWall(page: Page): Wall | undefined {
  const [name, header] = challengeHeader(page.headers) ?? [];
  if (name && header) return { name, evidence: page.quoteHeader(`${name}: a challenge header`, header) };
  const isTooLarge = page.response.bytes.length > LARGEST_WALL && !TURNED_AWAY.includes(page.status);
  if (page.kind !== 'html' || isTooLarge) return undefined;
  try {
    return markedWall(page);
  } catch {
    // Markup too deep to parse is no vendor's wall.
    return undefined;
  }
}
