import type { Command } from 'commander';
import { isFolded } from '../../../shared/model/crumbs.ts';
import { describeStanding } from '../../../shared/wording/crumbs.ts';
import { formatNumber, plural } from '../../../shared/wording/format.ts';
import { ignoreCrumbs } from '../../jobs/hosts.ts';
import { knownCrumbs } from '../../sources/known-crumbs.ts';
import { type GlobalOptions, withContext, withStore } from '../options.ts';
import { clipped, print, printJson, say, table } from '../terminal.ts';

/** One long address would otherwise pad every line. `--json` gives everything whole. */
const WIDTHS = { host: 48, standing: 24, address: 64, notes: 80 };

export async function list(command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions & { all?: boolean }>();
  const known = await withStore(options, knownCrumbs);
  if (options.json) return printJson(known);
  if (!known.length) return say('No crumbs yet. They come from `leadline investigate`.');
  const shown = options.all ? known : known.filter((crumb) => !isFolded(crumb));
  const rows = shown.map(({ host, links, sites, standing, sources, url, hint, words, rejections, investigated }) => [
    clipped(host, WIDTHS.host),
    formatNumber(links),
    formatNumber(sites),
    clipped(standing === 'source' ? `Source ${sources.join(', ')}` : standing, WIDTHS.standing),
    clipped(url, WIDTHS.address),
    clipped(
      [words && `"${words}"`, hint && `may be ${hint}`, describeStanding({ rejections, investigated })]
        .filter(Boolean)
        .join('; '),
      WIDTHS.notes,
    ),
  ]);
  if (rows.length) await print(table([['HOST', 'LINKS', 'SITES', 'STANDING', 'ADDRESS', 'NOTES'], ...rows]));
  const folded = known.length - shown.length;
  if (folded)
    say(`${plural(folded, 'host')} folded away: ignored, social, fonts, CDNs or analytics. --all lists them.`);
}

export async function setIgnored(typed: string[], ignored: boolean, command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions>();
  const { hosts } = await withContext(options, (context) => ignoreCrumbs(context, typed, ignored));
  if (options.json) return printJson({ hosts, ignored });
  say(`${ignored ? 'Ignoring' : 'No longer ignoring'} ${hosts.join(', ')}.`);
}
