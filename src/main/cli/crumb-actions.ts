import type { Command } from 'commander';
import { describeRejection, isFolded } from '../../shared/crumb-ledger.ts';
import { formatNumber, plural } from '../../shared/format.ts';
import { crumbLedger, ignoreHosts } from '../sources/ledger.ts';
import { type GlobalOptions, withStore } from './options.ts';
import { print, printJson, say, table } from './terminal.ts';

export async function list(command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions & { all?: boolean }>();
  const ledger = await withStore(options, crumbLedger);
  if (options.json) return printJson(ledger);
  if (!ledger.length) return say('No crumbs yet. They come from `leadline investigate`.');
  const shown = options.all ? ledger : ledger.filter((crumb) => !isFolded(crumb));
  const rows = shown.map(({ host, links, sites, standing, sources, url, hint, rejections }) => [
    host,
    formatNumber(links),
    formatNumber(sites),
    standing === 'source' ? `Source ${sources.join(', ')}` : standing,
    url,
    [hint && `may be ${hint}`, ...rejections.map(describeRejection)].filter(Boolean).join('; '),
  ]);
  if (rows.length) await print(table([['HOST', 'LINKS', 'SITES', 'STANDING', 'ADDRESS', 'NOTES'], ...rows]));
  const folded = ledger.length - shown.length;
  if (folded)
    say(`${plural(folded, 'host')} folded away: ignored, social, fonts, CDNs or analytics. --all lists them.`);
}

export async function setIgnored(typed: string[], ignored: boolean, command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions>();
  const hosts = await withStore(options, (store) => ignoreHosts(store, typed, ignored));
  if (options.json) return printJson({ hosts, ignored });
  say(`${ignored ? 'Ignoring' : 'No longer ignoring'} ${hosts.join(', ')}.`);
}
