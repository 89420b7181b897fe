import { html, json, pdf, times } from '#test/site';

const ARTICLES = ["Año 100% (clerk's) R&D/$& why?", ...times(119, (index) => `Ward ${String(index).padStart(3, '0')}`)];
const TITLES = { 1: ['Talk:Ward 001'], 3000: ['Minutes:2025'] };
const NAMESPACES = { 0: { id: 0, content: '' }, 1: { id: 1 }, 828: { id: 828 }, 3000: { id: 3000 } };
const CAP = 50;

function answerQuery(query, origin, old, articles) {
  if (query.get('meta') === 'siteinfo') {
    return { query: { general: { generator: 'MediaWiki 1.43.0', articlepath: '/wiki/$1' }, namespaces: NAMESPACES } };
  }
  if (query.get('list') === 'allimages')
    return { query: { allimages: [{ name: 'Plan.pdf', url: `${origin}/images/Plan.pdf` }] } };
  const ns = Number(query.get('apnamespace'));
  const from = query.get(old ? 'apfrom' : 'apcontinue') ?? '';
  const rest = (ns ? TITLES[ns] : articles).filter(
    (title) => title >= from && title.startsWith(query.get('apprefix') ?? ''),
  );
  const more = old
    ? { 'query-continue': { allpages: { apfrom: rest[CAP] } } }
    : { continue: { apcontinue: rest[CAP], continue: '-||' } };
  return { ...(rest[CAP] && more), query: { allpages: rest.slice(0, CAP).map((title) => ({ ns, title })) } };
}

function allPages(from, scripts) {
  const start = ARTICLES.findIndex((title) => title >= from);
  const link = (title, text) =>
    title
      ? `<a href="${scripts}index.php?title=Spezial:Alle_Seiten&amp;from=${encodeURIComponent(title)}">${text}</a>`
      : '';
  const rows = ARTICLES.slice(start, start + CAP).map(
    (title) => `<li><a href="/wiki/${encodeURIComponent(title.replaceAll(' ', '_'))}">${title}</a>`,
  );
  return `<div class="mw-allpages-nav">${link(ARTICLES[start - CAP], 'Zurück')} | ${link(ARTICLES[start + CAP], 'Weiter')}</div>
    <ul class="mw-allpages-chunk">${rows.join('')}<li class="allpagesredirect"><a href="/wiki/Old_name">Old name</a></ul>`;
}

/** An `old` wiki does not link its API, and continues a list in the earlier way. */
export const mediawikiSite =
  ({ scripts = '/w/', old = false, articles = ARTICLES } = {}) =>
  ({ path, query, url: { origin, host } }) => {
    if (path === `${scripts}api.php`) return json(answerQuery(query, origin, old, articles));
    if (path === '/images/Plan.pdf') return pdf('plan');
    const title = path === `${scripts}index.php` ? (query.get('title') ?? '') : /^\/wiki\/(.*)/.exec(path)?.[1];
    if (title === undefined) return undefined;
    const link = old
      ? `<link rel="search" href="${scripts}opensearch_desc.php">`
      : `<link rel="EditURI" href="//${host}${scripts}api.php?action=rsd">`;
    const body = /:All/.test(title) ? allPages(query.get('from') ?? '', scripts) : `<h1>${title}</h1>`;
    return html(`<meta name="generator" content="MediaWiki ${old ? '1.16.5' : '1.43.0'}">${link}${body}
      <li id="t-specialpages"><a href="/wiki/Special:SpecialPages">Special pages</a>`);
  };

export const examples = [
  {
    site: mediawikiSite,
    seeds: ['/wiki/Main_Page', '/w/api.php?action=query&list=allpages&apnamespace=1&format=json'],
    count: 122,
  },
  { site: () => mediawikiSite({ scripts: '/de/', old: true }), seeds: ['/de/index.php?title=Ward_007'], count: 122 },
];

export const sized = (size) => ({
  site: mediawikiSite({ articles: times(size, (index) => `Ward ${1e6 + index}`) }),
  seed: '/wiki/Main_Page',
});
