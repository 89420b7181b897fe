import {
  byLink,
  defineStrategy,
  type Harvest,
  matchJson,
  type Page,
  pageStep,
  readJson,
  readPage,
  type Seed,
  type Step,
} from '#kit';
import { filesOf } from './files.ts';
import { type Entity, entitiesOn, List, TYPE, typeOf } from './schema.ts';

interface State {
  /** The address of the list of bodies, when the Source is the whole system. */
  bodies?: string;
  /** The body that the seed belongs to. */
  body?: Entity;
}

/** From a file, through its meeting and that one's committee, to their body and its system. */
const MAX_CLIMB = 4;
const ENTRY = /\/oparl\/(?:[\w.]{1,10}\/){0,2}(?:system(?:\.asp)?|bod(?:y|ies)(?:\/[^/]+)?)\/?$/i;

/** `whole` is the list's own address. A filtered list has none, since its total is not the catalogue's. */
const records = (whole?: { url: string; unit: string }) =>
  byLink((page) => {
    const { data, pagination, links } = readJson(page, List);
    const total = pagination?.totalElements;
    return {
      ...filesOf(data),
      units: data.map(({ id }) => id),
      declared: whole && total !== undefined ? { total, unit: whole.unit, part: whole.url } : undefined,
      next: links?.next,
    };
  });

const listsOf = ({ meeting, paper }: Entity): Step[] =>
  Object.entries({ meetings: meeting, papers: paper }).flatMap(([unit, url]) =>
    url ? [pageStep(records({ url, unit }), url)] : [],
  );

const bodiesPager = byLink((page) => {
  const { data, links } = readJson(page, List);
  return { children: data.filter(({ deleted }) => !deleted).flatMap(listsOf), next: links?.next };
});

/** A meeting need not name its body, but a list of them nearly always lies just below it. */
function parentOf(entity: Entity, page: Page): string | undefined {
  if (typeOf(entity) === 'Body') return entity.system;
  const above = /^.*\/bod(?:y|ies)\/[^/]+(?=\/.)/i.exec(page.url.pathname)?.[0];
  return entity.body ?? above ?? entity.organization ?? entity.paper ?? entity.meeting;
}

async function climb(seed: Seed, start: Entity): Promise<{ system?: Entity; body?: Entity }> {
  const path = [start];
  for (let at: Entity | undefined = start; at && typeOf(at) !== 'System' && path.length <= MAX_CLIMB; ) {
    const parent = parentOf(at, seed.page);
    [at] = entitiesOn(parent ? await seed.ask(parent) : undefined);
    if (at) path.push(at);
  }
  const find = (type: string) => path.find((entity) => typeOf(entity) === type);
  return { system: find('System'), body: find('Body') };
}

/** A system may serve many councils. A seed inside one of them stays there; any other takes the whole system. */
async function place(seed: Seed, first: Entity): Promise<{ scope: string; state: State }> {
  const { page } = seed;
  const { system, body } = await climb(seed, first);
  const here = (id: string | undefined) => page.url.origin + (page.resolve(id) ?? page.url).pathname;
  const listsBodies = typeOf(first) === 'Body' && matchJson(page, List) !== undefined;
  if (!body || listsBodies)
    return { scope: here(system?.id), state: { bodies: system?.body ?? (body && here(undefined)) } };
  const all = system?.body ? matchJson(await seed.ask(system.body), List) : undefined;
  const alone = all?.data.length === 1 && !all.links?.next;
  return { scope: here(alone ? system?.id : body.id), state: { body } };
}

function strayed(page: Page): Harvest {
  const message = 'The seed does not lead to its body, so only what it lists was read.';
  const harvest = matchJson(page, List) ? readPage(records(), page, page.url.href) : filesOf(entitiesOn(page));
  return { ...harvest, incomplete: { reason: 'window', message } };
}

export default defineStrategy<State>({
  name: 'oparl',
  version: 1,
  keyed: { kind: 'standard', name: 'OParl' },
  addressesAre: 'documents',
  description: 'The files of every meeting and paper in an OParl API, the German standard for council information.',
  sightings: [
    { host: 'ris.krefeld.de', status: 'captured' },
    { host: 'sdnetrim.kdvz-frechen.de', status: 'captured' },
  ],

  lead: (link) => (ENTRY.test(link.pathname) ? link.origin + link.pathname : undefined),

  recognise(seed) {
    const { page } = seed;
    const [first] = page.kind === 'json' && page.mentions('oparl.org') ? entitiesOn(page) : [];
    if (!first) return undefined;
    const evidence = page.quote(`An OParl ${typeOf(first)}`, page.mentions(`${first.type}`) ? `${first.type}` : TYPE);
    return place(seed, first).then((placed) => ({ evidence: [evidence], fit: 'exact', ...placed }));
  },

  enumerate({ bodies, body }, { page }) {
    if (!bodies && !body) return strayed(page);
    const shown = entitiesOn(page);
    const known = body ? [body] : shown.filter((entity) => typeOf(entity) === 'Body');
    const lists = [...(bodies ? [pageStep(bodiesPager, bodies)] : []), ...known.flatMap(listsOf)];
    const { addresses, children } = filesOf(shown);
    return { addresses, children: [...lists, ...children] };
  },
});
