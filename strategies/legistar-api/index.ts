import {
  confirm,
  defineStrategy,
  type Evidence,
  type Finding,
  type Harvest,
  type Page,
  pageStep,
  type Seed,
} from '#kit';
import { events, type List, matters } from './lists.ts';

const HOST = 'webapi.legistar.com';
const CLIENT = /^\/v1\/[\w-]+(?=\/|$)/i;
const OWN_FIELD = /"(?:Event(?:InSiteURL|BodyName)|(?:Matter|Body|Person|EventItem)Guid)"|LegistarWebAPI\.Models/;
const NO_CLIENT = /LegistarConnectionString[^"<]*/;

const FILES_ELSEWHERE = {
  code: 'records-only',
  message: "The addresses are the API's records. Meetings' files are on other hosts, and listed apart.",
} as const;

function rootOf(url: URL): string | undefined {
  const client = CLIENT.exec(url.pathname)?.[0];
  return client && `${url.origin}${client.toLowerCase()}/`;
}

const ownFields = (page: Page): Evidence | undefined =>
  page.ok && (page.kind === 'json' || page.kind === 'xml') && page.mentions(OWN_FIELD)
    ? page.quote("Records with the API's own field names", OWN_FIELD)
    : undefined;

/** A client that has no API, or keeps it behind a token, must not look like an empty one. */
function refusal(page: Page | undefined, scope: string): Finding<string> | undefined {
  if (!page || page.ok) return undefined;
  const noClient = page.mentions(NO_CLIENT);
  if (!noClient && !([401, 403].includes(page.status) && page.mentions(/token|key/i) && page.kind !== 'html'))
    return undefined;
  const message = noClient
    ? 'The API has no client of this name. It need not be the name in the address of the public site.'
    : 'This client keeps its API behind a token. Its public site may still be open.';
  const evidence = page.quote(`The API answers ${page.status}`, noClient ? NO_CLIENT : /token|key/i);
  return { refused: true, evidence: [evidence], warnings: [{ code: 'no-access', message, serious: true }], scope };
}

const found = (root: string, evidence: Evidence, warnings: Harvest['warnings'] = []): Finding<string> => ({
  evidence: [evidence],
  warnings: [FILES_ELSEWHERE, ...warnings],
  scope: root,
  state: root,
});

/** Some clients lack a setting, and answer every call for events with 400. Their matters are still there. */
async function askFor(list: List, seed: Seed, root: string): Promise<Finding<string> | undefined> {
  const request = list.pager(root).request(0);
  const confirmed = await confirm(seed, request, (page) =>
    list.answers(page) ? page.quote(`The client's list of ${list.name} answers`, /"(?:Event|Matter)Id"|\[/) : undefined,
  );
  const answer = await seed.ask(request);
  const refused = confirmed?.page ? undefined : (refusal(answer, root) ?? refusal(seed.page, root));
  if (refused) return refused;
  if (!confirmed) return list === events && answer?.status === 400 ? askFor(matters, seed, root) : undefined;
  const evidence = confirmed.evidence[0] ?? seed.page.quoteUrl("The API's address", /\/v1\/[\w-]+/i);
  return found(root, evidence, confirmed.warnings);
}

export default defineStrategy<string>({
  name: 'legistar-api',
  version: 1,
  keyed: { kind: 'product', name: 'Legistar Web API' },
  addressesAre: 'documents',
  description: "One client of Legistar's shared API: the record of every meeting and every piece of legislation.",
  sightings: [
    { host: `${HOST}/v1/olympia`, status: 'captured' },
    { host: `${HOST}/v1/mecklenburg`, status: 'captured' },
  ],

  lead(link) {
    const root = link.hostname === HOST && rootOf(link);
    return root ? `${root}events` : undefined;
  },

  recognise(seed) {
    const root = rootOf(seed.page.url);
    if (!root) return undefined;
    const evidence = ownFields(seed.page);
    if (evidence) return found(root, evidence);
    return seed.page.url.hostname === HOST ? askFor(events, seed, root) : undefined;
  },

  enumerate(root, { page }) {
    const shown = events.shownBy(root, page);
    return {
      ...shown,
      addresses: [...shown.addresses, ...matters.shownBy(root, page).addresses],
      children: [events, matters].map((list) => pageStep(list.pager(root), 0)),
    };
  },
});
