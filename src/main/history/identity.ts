import { decodeIfValid } from '../../shared/model/percent.ts';

const SIGNED = /[?&](?:sig|signature|x-(?:amz|goog)-signature)=/i;
/** The parts of a signature, as Azure, S3, CloudFront and Google write it. */
const SIGNING =
  /^(?:sig|s[eiprtv]|spr|sk[estv]|sk[ot]id|signature|expires|policy|key-pair-id|awsaccesskeyid|googleaccessid|x-(?:amz|goog)-[\w-]+)=/i;
const FILE = /\.(?!php|aspx?|ashx|jsp|cfm|cgi|html?)[a-z]{3,4}$/i;
/** Only a file's: a script may well name its record by a time. */
const CACHE_BUSTER = /^(?:_|t|ts|cb|time|timestamp|nocache|cachebust\w*)=\d{8,}$/i;

/** Google gives one file many addresses, each with its id. */
const GOOGLE_FILE =
  /^(?:drive|docs)\.google\.com\/(?:.{0,100}?\/d\/(?:e\/)?|(?:a\/[^/]+\/)?(?:open|uc)\?(?:.*&)?id=)([\w-]+)/;
/** Escapes of characters that mean the same unescaped. */
const NEEDLESS_ESCAPES = /(?:%(?!2[356bf]|3[bdf])[\da-f]{2})+/gi;

/** Whether a path ends in a file's name, so that no query can make it another file. */
export const namesFile = (path: string): boolean => FILE.test(path);

/**
 * What tells one record from another: its address, however it is escaped, less its scheme, `www.`, and a signature or a time that each visit
 * gets anew. Other tokens are told by how they move, in moves.ts.
 */
export function identityOf(url: string): string {
  const address = url.replace(/^https?:\/\/(?:www\.)?/, '').replace(NEEDLESS_ESCAPES, decodeIfValid);
  const [, googleId] = GOOGLE_FILE.exec(address) ?? [];
  if (googleId) return `drive.google.com/${googleId}`;
  const at = address.indexOf('?');
  if (at < 0) return address;
  const path = address.slice(0, at);
  const [isSigned, isFile] = [SIGNED.test(address), namesFile(path)];
  if (!isSigned && !isFile) return address;
  const kept = address
    .slice(at + 1)
    .split('&')
    .filter((parameter) => !(isSigned && SIGNING.test(parameter)) && !(isFile && CACHE_BUSTER.test(parameter)));
  return kept.length ? `${path}?${kept.join('&')}` : path;
}
