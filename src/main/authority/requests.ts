import { version } from '../../../package.json';
import type { Request } from './messages.ts';
import { PRODUCT_TOKEN } from './robots.ts';

/** The request that a redirect asks for. Only 307 and 308 keep a POST. */
export function redirected(request: Request, status: number, url: string): Request {
  return status === 307 || status === 308 ? { ...request, url } : { ...request, url, form: undefined, json: undefined };
}

export function encode(
  { form, json, headers: extra }: Request,
  contact = '',
): { headers: Record<string, string>; body: string | undefined } {
  // A header holds visible ASCII, and a comment holds no parentheses.
  const comment = contact.replace(/[^ -~]|[()\\]/g, '').trim();
  const headers: Record<string, string> = {
    accept: '*/*',
    ...extra,
    'accept-encoding': 'gzip, br',
    'user-agent': `${PRODUCT_TOKEN}/${version} (public-records survey${comment && `; ${comment}`})`,
  };
  if (form) {
    headers['content-type'] = 'application/x-www-form-urlencoded';
    return { headers, body: new URLSearchParams(form).toString() };
  }
  if (json === undefined) return { headers, body: undefined };
  headers['content-type'] = 'application/json; charset=utf-8';
  return { headers, body: JSON.stringify(json) };
}
