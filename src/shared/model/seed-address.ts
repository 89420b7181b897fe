import { MAX_URL_LENGTH } from './limits.ts';

export type SeedAddress = { url: URL; schemeGiven: boolean } | { problem: string };

export const SAMPLE_DOMAIN = 'sample.localhost';

const SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i;
const HOSTNAME = /^(?:\[[\da-f:.]+\]|[a-z\d_-]+(?:\.[a-z\d_-]+)*)$/;

/** A colon that starts a port, or follows a scheme, starts no password. */
const PASSWORD = /((?:^\s*(?!mailto:)|\/\/)[^\s/:[]{0,256}):(?!\d*[/?#])\S{1,256}@/gi;

/** Masks the password of each address in `text`. The address is refused all the same. */
export const withoutPasswords = (text: string): string =>
  text.includes('@') ? text.replace(PASSWORD, '$1:***@') : text;

/** The same for a note or a cell. Outside an address, "Contact:ann@town.gov" holds no password. */
export const withoutLinkedPasswords = (text: string): string => (text.includes('//') ? withoutPasswords(text) : text);

/** Reads a host as people type it. Without a scheme it is https. The URL's `href` is the key for repeats. */
export function parseSeedAddress(typed: string): SeedAddress {
  const text = typed.replace(/[\u200b\u2060]/g, '').trim();
  if (!text) return { problem: 'it is empty' };
  if (text.length > MAX_URL_LENGTH) return { problem: `it is longer than ${MAX_URL_LENGTH} characters` };
  const schemeGiven = SCHEME.test(text);
  const url = URL.parse(schemeGiven ? text : `https://${text.replace(/^\/\//, '')}`);
  if (!url) return { problem: 'it is not a host or a web address' };
  if (url.protocol !== 'http:' && url.protocol !== 'https:') return { problem: 'only http and https are supported' };
  if (url.username || url.password) return { problem: 'it holds a user name or password, which are never sent' };
  url.hostname = url.hostname.replace(/\.$/, '');
  if (!HOSTNAME.test(url.hostname)) return { problem: 'its host name is not valid' };
  url.hash = '';
  return { url, schemeGiven };
}

/** Equal for two spellings of one seed. Text that is no address is its own key. */
export function seedKey(typed: string): string {
  const address = parseSeedAddress(typed);
  return 'url' in address ? address.url.href : withoutPasswords(typed.trim().slice(0, MAX_URL_LENGTH));
}
