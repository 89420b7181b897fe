import * as z from 'zod';
import {
  byOffset,
  confirm,
  defineStrategy,
  type Evidence,
  type Finding,
  type Harvest,
  matchJson,
  optional,
  type Page,
  pageStep,
  type Request,
  readDate,
  readJson,
  type Seed,
} from '#kit';

const HOST = 'webapi.legistar.com';
const CLIENT = /^\/v1\/[\w-]+(?=\/|$)/i;
const OWN_FIELD = /"(?:Event(?:InSiteURL|BodyName)|(?:Matter|Body|Person|EventItem)Guid)"|LegistarWebAPI\.Models/;
const NO_CLIENT = /LegistarConnectionString[^"<]*/;

const FILES_ELSEWHERE = {
  code: 'records-only',
  message: "The addresses are the API's records. The files that they name are on other hosts: see the crumbs.",
};

const text = () => optional(z.string());
const events = () =>
  z.array(
    z.object({
      EventId: z.int(),
      EventBodyName: text(),
      EventDate: text(),
      EventInSiteURL: text(),
      EventAgendaFile: text(),
      EventMinutesFile: text(),
    }),
  );
const matters = () =>
  z.array(z.object({ MatterId: z.int(), MatterFile: text(), MatterTitle: text(), MatterIntroDate: text() }));

const fromEvents = (root: string, rows: z.infer<ReturnType<typeof events>>) => ({
  rows: rows.length,
  addresses: rows.map((row) => ({
    url: `${root}events/${row.EventId}`,
    title: row.EventBodyName,
    date: readDate(row.EventDate),
  })),
  crumbs: rows.flatMap((row) =>
    [row.EventInSiteURL, row.EventAgendaFile, row.EventMinutesFile].flatMap((url) => url || []),
  ),
});

const fromMatters = (root: string, rows: z.infer<ReturnType<typeof matters>>) => ({
  rows: rows.length,
  addresses: rows.map((row) => ({
    url: `${root}matters/${row.MatterId}`,
    title: [row.MatterFile, row.MatterTitle?.replace(/\s+/g, ' ')].filter(Boolean).join(': '),
    date: readDate(row.MatterIntroDate),
  })),
});

// The order keeps pages from overlapping, and the server sends 1,000 rows at most.
const listing =
  (root: string, list: string, id: string) =>
  (offset: number): Request => ({
    url: `${root}${list}?$orderby=${id}&$top=1000&$skip=${offset}`,
    headers: { accept: 'application/json' },
    purpose: `list ${list}`,
  });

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

async function askForEvents(seed: Seed, root: string): Promise<Finding<string> | undefined> {
  const request = listing(root, 'events', 'EventId')(0);
  const confirmed = await confirm(seed, request, (page) =>
    matchJson(page, events()) ? page.quote("The client's list of events answers", /"EventId"|\[/) : undefined,
  );
  if (!confirmed) return refusal(await seed.ask(request), root) ?? refusal(seed.page, root);
  return found(
    root,
    confirmed.evidence[0] ?? seed.page.quoteUrl("The API's address", /\/v1\/[\w-]+/i),
    confirmed.warnings,
  );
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
    return seed.page.url.hostname === HOST ? askForEvents(seed, root) : undefined;
  },

  enumerate(root, { page }) {
    const rows = [page.json].flat();
    const [shownEvents, shownMatters] = [events().safeParse(rows).data, matters().safeParse(rows).data];
    const { addresses, crumbs } = fromEvents(root, shownEvents ?? []);
    const pagers = [
      byOffset(listing(root, 'events', 'EventId'), (answer) => fromEvents(root, readJson(answer, events()))),
      byOffset(listing(root, 'matters', 'MatterId'), (answer) => fromMatters(root, readJson(answer, matters()))),
    ];
    return {
      addresses: [...addresses, ...fromMatters(root, shownMatters ?? []).addresses],
      crumbs,
      children: pagers.map((pager) => pageStep(pager, 0)),
    };
  },
});
