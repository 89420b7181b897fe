import { defineStrategy, type Harvest, type Page, type Step } from '#kit';
import { folderOf, readFolder } from './entries.ts';
import { listingEvidence } from './fingerprint.ts';

interface Ancestor {
  url: string;
  signature: string;
  parent: Ancestor | undefined;
}

function twinsAbove(signature: string, parent: Ancestor | undefined): Ancestor[] {
  if (!parent) return [];
  return [...(parent.signature === signature ? [parent] : []), ...twinsAbove(signature, parent.parent)];
}

function harvest(page: Page, scope: string, parent?: Ancestor): Harvest {
  const { files, folders, signature } = readFolder(page);
  // A symbolic link to a folder above repeats it under ever longer addresses, which no visited set can catch.
  // Folders that hold only folders can look alike by chance, so those must repeat twice.
  const repeated = twinsAbove(signature, parent)[files.length ? 0 : 1];
  if (repeated) {
    const message = `${page.url.pathname} repeats ${repeated.url}, as a link loop does, and was left out.`;
    return { incomplete: { reason: 'loop', message } };
  }
  const here = { url: page.url.pathname, signature, parent };
  const step = (url: string): Step => ({
    request: { url, purpose: 'list a folder' },
    read(child) {
      if (!child.url.href.toLowerCase().startsWith(scope.toLowerCase())) throw new Error('It leads out of the folder.');
      if (!listingEvidence(child)) throw new Error('It shows a page of its own, and not its files.');
      return harvest(child, scope, here);
    },
  });
  return { addresses: files, children: folders.map(step) };
}

export default defineStrategy<string>({
  name: 'listing',
  version: 1,
  keyed: { kind: 'server-default', name: 'directory index' },
  addressesAre: 'documents',
  description:
    "A web server's own folder index (IIS, Apache, nginx, lighttpd, Caddy, Python, Tomcat), and all below it.",
  sightings: [
    { host: 'nemweb.com.au', status: 'captured' },
    { host: 'ftp.gnu.org', status: 'captured' },
  ],

  recognise({ page }) {
    const evidence = listingEvidence(page);
    const scope = folderOf(page.url);
    return evidence && { evidence: [evidence], scope, state: scope };
  },

  enumerate: (scope, { page }) => harvest(page, scope),
});
