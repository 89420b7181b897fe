const TOKEN = '(?=[^&]*\\d)[\\w.!%,]{20,}';
const IN_PATH = /;(?:jsessionid|phpsessid|sessionid|sid)=[^/;?]*|\/\((?:[A-Z]\([\w-]+\))+\)(?=\/)/gi;
/** `session=2024` is a legislature's, so a name that could be anything needs a token for its value, and no record's UUID. */
const PARAMETER = new RegExp(
  `^(?:(?:jsessionid|phpsessid|aspsessionid\\w*|asp\\.net_sessionid|cfid|cftoken|oscsid|zenid)=|(?:sid|sessid|session_?id)=${TOKEN}$)`,
  'i',
);
const HINT = /[;(]|(?:id\w{0,40}|token)=/i;

/** An address without the visitor's session, which would make it a new address in every run. */
export function withoutSession(href: string): string {
  if (!HINT.test(href)) return href;
  const [, path = '', query] = /^([^?]*)(?:\?(.*))?$/s.exec(href) ?? [];
  const kept = query?.split('&').filter((parameter) => !PARAMETER.test(parameter)) ?? [];
  return path.replace(IN_PATH, '') + (kept.length ? `?${kept.join('&').replace(/;jsessionid=[^&]*/i, '')}` : '');
}

const CAMPAIGN = /^(?:utm_\w+|fbclid|gclid|mc_[ce]id)=/;

/** The one spelling by which a frontier knows a page: no session, no campaign tag and no empty query. */
export function pageAddress(href: string): string {
  const plain = withoutSession(href);
  const at = plain.indexOf('?');
  if (at < 0) return plain;
  const kept = plain
    .slice(at + 1)
    .split('&')
    .filter((parameter) => parameter && !CAMPAIGN.test(parameter));
  return plain.slice(0, kept.length ? at + 1 : at) + kept.join('&');
}

/**
 * Whether a product's scope holds an address. One that ends in a slash is a folder. Any other is one page, with its
 * further parameters and its widgets' states, so `/board` holds neither `/board-minutes` nor `/board/archive`.
 */
export function scopeHolds(scope: string, url: string): boolean {
  const [start, address] = [scope.toLowerCase(), `${url.toLowerCase()}/`];
  return (
    address.startsWith(start) && (start.endsWith('/') || /^(?:\/+$|\/?[?&]|\/-)/.test(address.slice(start.length)))
  );
}
