import * as z from 'zod';
import {
  type Address,
  confirm,
  decodePath,
  defineStrategy,
  encodePath,
  type Evidence,
  type Harvest,
  matchJson,
  optional,
  type Page,
  readJson,
  type Step,
} from '#kit';

const REST_PATH = /^(.*?)\/rest(?:\/(?:services|info|login)(?:\/|$)|\/?$)/i;
const SERVICES_PATH = /^(.*?)\/rest\/services(?:\/|$)/i;
const SERVICE_PATH = /^\/rest\/services\/(.+)\/([A-Za-z]+Server)$/i;
const BANNER = 'ArcGIS REST Services Directory';
const VERSION = /"currentVersion"\s*:\s*[\d."]+/;

const Folder = z.lazy(() =>
  z.object({
    currentVersion: z.union([z.number(), z.string()]),
    services: z.array(z.object({ name: z.string(), type: z.string() })),
    folders: optional(z.array(z.string())),
  }),
);
const Failure = z.lazy(() => z.object({ error: z.object({ code: z.number(), message: z.string() }) }));

/** `name` already holds the service's folder. */
const serviceAt = (mount: string, name: string, type: string): Address => ({
  url: `${mount}/rest/services/${encodePath(name)}/${encodeURIComponent(type)}`,
  title: `${name} (${type})`,
});

const folderUrl = (mount: string, folder: string): string =>
  `${mount}/rest/services${folder && `/${encodePath(folder)}`}?f=json`;

const folderStep = (mount: string, folder: string): Step => ({
  request: { url: folderUrl(mount, folder), purpose: 'list a folder' },
  read(page) {
    const failure = matchJson(page, Failure)?.error;
    if (failure) throw new Error(`The server answers "${failure.message}" (${failure.code}).`);
    const { services, folders = [] } = readJson(page, Folder);
    const below = folders.map((name) => (!folder || name.startsWith(`${folder}/`) ? name : `${folder}/${name}`));
    return {
      addresses: services.map(({ name, type }) => serviceAt(mount, name, type)),
      children: below.filter((name) => !name.split('/').includes('..')).map((name) => folderStep(mount, name)),
    };
  },
});

/** The services that the seed itself lists, as JSON or as the directory's links. */
function shownBy(page: Page, mount: string): Harvest['addresses'] {
  const listed = matchJson(page, Folder)?.services.map(({ name, type }) => serviceAt(mount, name, type));
  return (
    listed ??
    page.links.flatMap(({ url }) => {
      const ours = !url.search && url.href.toLowerCase().startsWith(`${mount.toLowerCase()}/`);
      const [, name, type] = (ours && SERVICE_PATH.exec(url.href.slice(mount.length))) || [];
      return name && type ? [serviceAt(mount, decodePath(name), type)] : [];
    })
  );
}

function proofIn(page: Page): Evidence | undefined {
  if (matchJson(page, Folder)) return page.quote('The seed lists ArcGIS services', VERSION);
  const banner = page.mentions(BANNER) && page.first('td.titlecell');
  return banner ? page.quote('The seed is a page of the services directory', BANNER) : undefined;
}

export default defineStrategy<string>({
  name: 'arcgis-rest',
  version: 1,
  keyed: { kind: 'product', name: 'ArcGIS REST services' },
  addressesAre: 'pages',
  description: 'Every service in every folder of an ArcGIS Server, or of one tenant of ArcGIS Online.',
  sightings: [
    { host: 'sampleserver6.arcgisonline.com', status: 'captured' },
    { host: 'services7.arcgis.com', status: 'captured' },
  ],

  lead(link) {
    const path = SERVICES_PATH.exec(link.pathname)?.[1];
    const named = path !== undefined && /arcgis|\/[A-Za-z]+Server(?:\/|$)/i.test(link.pathname);
    return named ? `${link.origin}${path}/rest/services` : undefined;
  },

  async recognise(seed) {
    const { page } = seed;
    const path = REST_PATH.exec(page.url.pathname)?.[1];
    if (path === undefined) return undefined;
    const mount = page.url.origin + path;
    const proof = proofIn(page);
    const confirmed = await confirm(seed, folderUrl(mount, ''), (root) => {
      return matchJson(root, Folder) && root.quote('The root of the directory lists its services', VERSION);
    });
    // The address alone proves nothing, so a directory that may not be asked needs the seed's own bytes.
    const [first, ...others] = [proof, ...(confirmed?.page === page ? [] : (confirmed?.evidence ?? []))].filter(
      (each) => each !== undefined,
    );
    if (!first) return undefined;
    // The server takes its own folder's name in any case, and links spell it both ways.
    const scope = `${mount.replace(/\/arcgis$/i, '/arcgis')}/rest/services/`;
    return { evidence: [first, ...others], scope, state: mount };
  },

  enumerate: (mount, { page }) => ({ addresses: shownBy(page, mount), children: [folderStep(mount, '')] }),
});
