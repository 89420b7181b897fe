import { defineStrategy, type Harvest, mainContentOf, type Page, recordsOn } from '#kit';
import { GRID, readGrid } from './month-grid.ts';
import { EVENTS, FOLDERS, readEvents, readFolder, withoutState } from './widgets.ts';

const MARK = 'window.visionOptions';

/** The seed may show one folder, toggle, category or later page, so each widget's start is asked for besides. */
function start(page: Page, url: string, read: (page: Page) => Harvest): Harvest {
  if (page.url.href === url) return read(page);
  const { addresses, files, children = [] } = read(page);
  return { addresses, files, children: [{ request: { url, purpose: "open a widget's start" }, read }, ...children] };
}

export default defineStrategy({
  name: 'govaccess',
  version: 1,
  keyed: { kind: 'product', name: 'Granicus govAccess' },
  addressesAre: 'documents',
  description: "One page's document folders, and its list or month grid of events.",
  sightings: [
    { host: 'www.skamaniacounty.org', status: 'captured' },
    { host: 'www.noaca.org', status: 'captured' },
  ],

  recognise({ page }) {
    // A front page's widgets are a sample of the site, and no list of it.
    if (page.kind !== 'html' || !page.mentions(MARK) || /^\/(?:home\/?)?$/i.test(page.url.pathname)) return undefined;
    const hasFolders = !!page.first(FOLDERS);
    const hasEvents = !!page.first(`${EVENTS}, .toggle_filter a[href*="/-toggle-all"]`);
    const cell = hasEvents ? undefined : page.first(GRID);
    const hasGrid = !!cell && mainContentOf(page).holds(cell);
    if (!hasFolders && !hasEvents && !hasGrid) return undefined;
    const widget = hasFolders
      ? page.quote('It has document folders', 'document_widget')
      : page.quote('It has a list of events', /event_title|toggle_filter|calendar_day/);
    const scope = withoutState(page.url);
    return {
      evidence: [page.quote("govAccess's own script", MARK), widget],
      scope,
      addressesAre: hasEvents || hasGrid ? 'pages' : 'documents',
      state: { hasFolders, hasEvents, hasGrid, scope },
    };
  },

  enumerate({ hasFolders, hasEvents, hasGrid, scope }, { page }) {
    // A board's page may list its papers beside its calendar.
    const grid = hasGrid ? { ...readGrid(page, scope), files: hasFolders ? [] : recordsOn(page) } : {};
    const events: Harvest = hasEvents ? start(page, `${scope}/-toggle-all`, readEvents) : grid;
    const { files = [], children = [], next } = hasFolders ? start(page, scope, readFolder) : {};
    return {
      ...events,
      files: [...(events.files ?? []), ...files],
      children: [...(events.children ?? []), ...children, ...(next ? [next] : [])],
    };
  },
});
