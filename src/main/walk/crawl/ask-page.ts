import type { Authority } from '../../authority/authority.ts';
import { collect, type Fetched, type Request, type ResponseHead } from '../../authority/messages.ts';
import { Page } from '../../page/page.ts';
import type { PageReading } from './page-reading.ts';

/** What came of asking for an address: a page that was read, a body that is no page, a bare status, or nothing. */
export type PageAnswer =
  | { response: Fetched; reading: PageReading }
  | { gives: 'file' | 'other' }
  | { response: Fetched }
  | { error: unknown };

const MAY_BE_MARKUP = /html|text\/plain|^$/i;
const MAY_BE_DATA = /json|script|calendar|octet-stream/i;
const NO_DOCUMENT = /^(?:image|audio|video|font|text(?!\/(?:csv|rtf)))\/|[/+](?:xml|json|javascript)\b/i;

const typeOf = ({ headers }: ResponseHead): string => headers['content-type'] ?? '';

/** Asks for an address, and downloads it only if it may be a page, or the data that was asked for. It never rejects. */
export async function askPage(
  authority: Authority,
  request: Request,
  signal: AbortSignal,
  read: (response: Fetched) => Promise<PageReading>,
  isData = false,
): Promise<PageAnswer> {
  try {
    const reply = await authority.open({ ...request, raw: true }, signal);
    const mayBeRead = MAY_BE_MARKUP.test(typeOf(reply)) || (isData && MAY_BE_DATA.test(typeOf(reply)));
    if (reply.status === 200 && !mayBeRead) {
      reply.cancel();
      return { gives: NO_DOCUMENT.test(typeOf(reply)) ? 'other' : 'file' };
    }
    const response = await collect(reply);
    if (response.status >= 300) return { response };
    const { kind } = new Page(response);
    if (kind === 'pdf' || kind === 'binary') return { gives: 'file' };
    return { response, reading: await read(response) };
  } catch (error) {
    return { error };
  }
}
