import {
  type Address,
  type Fingerprint,
  keepingWhole,
  matchXml,
  meetingFile,
  type Page,
  readDate,
  readXml,
  type Step,
  type XmlElement,
} from '#kit';
import { meetingAt } from './markup.ts';

const SERVICE = /\/mgWebService\.asmx\b/i;
const REFUSALS = [400, 401, 403, 404, 405, 500];

export const SERVICE_CLOSED = {
  code: 'listed-committees-only',
  message: 'The web service is not open, so committees that the site no longer lists were not found.',
} as const;

export function serviceFingerprint(page: Page): Fingerprint | undefined {
  const at = page.kind === 'xml' ? page.url.pathname.search(SERVICE) : -1;
  if (at < 0 || !page.mentions('<committeeid>')) return undefined;
  const evidence = page.quote("An answer of Modern.Gov's web service", '<committeeid>');
  return { evidence, scope: page.url.origin + page.url.pathname.slice(0, at + 1) };
}

/** A meeting names its committee, or lies inside it. */
function meetingsIn(element: XmlElement, root: string, above: { id?: string; title?: string } = {}): Address[] {
  const committee = {
    id: element.textAt('committeeid') ?? above.id,
    title: element.textAt('committeetitle') ?? above.title,
  };
  const id = element.textAt('meetingid');
  if (!id) return element.children.flatMap((child) => meetingsIn(child, root, committee));
  const date = readDate(element.textAt('meetingdate'), 'day-first');
  return Number(id) && Number(committee.id)
    ? [meetingFile({ body: committee.title, date }, { url: meetingAt(root, committee.id ?? '', id) })]
    : [];
}

export function meetingsInAnswer(page: Page, root: string): Address[] {
  const answer = matchXml(page, 'getmeetings');
  return answer ? meetingsIn(answer, root) : [];
}

export const serviceUrl = (root: string): string =>
  `${root}mgWebService.asmx/GetMeetings?lCommitteeId=0&sFromDate=01/01/1970&sToDate=31/12/2069`;

/** It also knows former committees. But it is slow, often closed and may be capped, so it only adds to the pages. */
export const serviceStep = (root: string): Step => ({
  request: { url: serviceUrl(root), purpose: 'list the meetings of former committees' },
  accept: REFUSALS,
  read: keepingWhole((page) =>
    page.ok && page.kind === 'xml'
      ? { addresses: meetingsIn(readXml(page, 'getmeetings'), root) }
      : { warnings: [SERVICE_CLOSED] },
  ),
});
