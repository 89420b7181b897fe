import { inert } from '../../../shared/wording/format.ts';
import { describeOffsiteListed } from '../../../shared/wording/records.ts';
import { describeRun } from '../../../shared/wording/runs.ts';
import { PUBLIC_SITE } from '../../records/files/hosts.ts';
import { type Listed, type ScreenOptions, UrlScreen } from '../../records/files/url-screen.ts';
import type { Store } from '../../store/store.ts';
import { SeenSet } from '../../walk/seen-set.ts';
import type { Listing } from './listing.ts';
import { offsiteIn, type Selection, urlsIn } from './selection.ts';

/** What a collector should fetch. */
const fetchable = (selection: Selection): Selection =>
  selection.filter(
    ({ about }) => about?.change !== 'removed' && about?.category !== 'meeting' && about?.category !== 'portal',
  );

/** The addresses of a selection, each chunk with the site that lists it. */
function* listedIn(store: Store, selection: Selection): Generator<Listed & { offsite: boolean }> {
  const sites = new Map(store.sources.rows().map(({ id, site }) => [id, site]));
  // A run with no Source is known here by its own addresses, which come before its offsite ones.
  let bareSite: string | undefined;
  for (const part of selection) {
    const offsite = offsiteIn([part]) > 0;
    for (const urls of urlsIn(store, [part])) {
      if (!offsite && !part.about?.source) bareSite ??= urls[0];
      yield { site: sites.get(part.about?.source ?? '') ?? bareSite ?? PUBLIC_SITE, urls, offsite };
    }
  }
}

/** One address a line, for a program that will fetch whatever it is given. */
export async function urlList(store: Store, listing: Listing, options?: ScreenOptions) {
  const selection = fetchable(listing.selection);
  const screen = await UrlScreen.of(store, listedIn(store, selection), options);
  const counts = { all: 0, offsite: 0 };
  function* text(): Generator<string> {
    const seen = new SeenSet();
    // Two Sources may list one file. One alone never repeats itself.
    const mayRepeat = new Set(selection.map(({ about }) => about?.source)).size > 1;
    for (const listed of listedIn(store, selection)) {
      const urls = screen.pass(listed).filter((url) => !mayRepeat || seen.add(url));
      counts.all += urls.length;
      if (listed.offsite) counts.offsite += urls.length;
      if (urls.length) yield `${urls.join('\n')}\n`;
    }
  }
  const notes = () => ({
    TRUNCATED: listing.floors.map((run) => inert(`Run ${run.id} of ${run.site} found ${describeRun(run)}`)),
    OFFSITE: counts.offsite ? [describeOffsiteListed(counts.offsite)] : [],
    'LEFT-OUT': screen.notes,
  });
  return { text: text(), outcome: () => ({ count: counts.all, notes: notes() }) };
}
