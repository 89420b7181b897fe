import { expect, test } from 'vitest';
import { anchors, crawledSite, papers, townPage } from '#test/crawled-site';
import { runnable } from '#test/runs';
import { times } from '#test/site';

const MENU = { '/minutes': 'Minutes' };
let tokens = 0;
const word = () =>
  (tokens++)
    .toString(26)
    .replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])
    .padStart(5, 'k');
const monthOf = (at) => new Date(Date.UTC(2026, at)).toISOString().slice(0, 7);
const numberOf = (month) => (Number(month.slice(0, 4)) - 2026) * 12 + Number(month.slice(5, 7)) - 1;

/** A town with four records, and `trap` for every other address. It is entered at `entry`. */
async function runWith(entry, trap, maxRequests = 3000) {
  const site = (request) => {
    if (request.path === '/' && !request.url.search) return townPage('Town', anchors({ [entry]: 'More' }), MENU);
    if (request.path === '/minutes' && !request.url.search) return townPage('Minutes', papers('council'), MENU);
    const main = /\.(?:pdf|txt|xml|json)$|no-such/.test(request.path) ? undefined : trap(request);
    return main === undefined ? undefined : townPage('Page', main, MENU);
  };
  const { run } = await runnable(crawledSite(site), { strategy: 'document-index' });
  return run({ limits: { maxRequests } });
}

const TRAPS = {
  'a calendar of months and days': [
    '/cal/2026-01',
    ({ path }) => {
      const at = numberOf(path.slice(5));
      const days = Object.fromEntries(
        times(28, (day) => [`/cal/${monthOf(at)}-${String(day + 1).padStart(2, '0')}`, day + 1]),
      );
      return `<p>${word()}</p>${anchors({ [`/cal/${monthOf(at - 1)}`]: 'Previous', [`/cal/${monthOf(at + 1)}`]: 'Next', ...days })}`;
    },
  ],
  'a calendar whose months are six digits': [
    '/events/202601',
    ({ path }) => {
      const at = numberOf(path.slice(8).replace(/\d{4}/, '$&-'));
      const linkTo = (month) => `/events/${monthOf(month).replace('-', '')}`;
      return `<p>${monthOf(at)}</p>${anchors({ [linkTo(at - 1)]: 'Previous', [linkTo(at + 1)]: 'Next' })}`;
    },
  ],
  'a calendar that only counts': ['/k?n=0', ({ query }) => anchors({ [`/k?n=${Number(query.get('n')) + 1}`]: '&gt;' })],
  'facets in every combination': [
    '/list',
    ({ url }) =>
      anchors(Object.fromEntries(times(12, (at) => [`/list?${url.search.slice(1)}&f${at}=on`, `Topic ${at}`]))) +
      papers('council', 2),
  ],
  'a search that suggests others': [
    '/find?q=a',
    ({ query }) =>
      `<p>Results for ${query.get('q')}</p>${anchors(Object.fromEntries(times(5, word).map((each) => [`/find?q=${each}`, each])))}`,
  ],
  'sortings of a long list': [
    '/all?page=1',
    ({ query }) =>
      anchors(Object.fromEntries(times(30, (at) => [`/all?sort=${at}&was=${query.get('sort')}&page=${at}`, 'Name']))),
  ],
  'relative links on a server that answers anything': [
    '/a/',
    () => anchors({ 'news/': 'News', 'parks/': 'Parks', 'contact/': 'Contact' }),
  ],
  'a token that is new on every link': [
    '/p/a',
    () =>
      anchors(
        Object.fromEntries(
          'a b c d e f g h i j k l m n o p'.split(' ').map((name) => [`/p/${name}?visit=${word()}`, `Page ${name}`]),
        ),
      ),
  ],
};

test.each(Object.entries(TRAPS))('%s is sampled, dropped and named, and the run is whole', async (_, [entry, trap]) => {
  const { count, truncated, crawl, requests } = await runWith(entry, trap);
  expect([count, truncated]).toEqual([4, false]);
  expect(crawl.dropped[0].skipped).toBeGreaterThan(0);
  expect(requests.length).toBeLessThan(300);
});

test('a calendar is followed for as long as its meetings have papers', async () => {
  const { count, truncated } = await runWith('/cal?month=2026-01', ({ path, query }) => {
    if (path.startsWith('/event/')) return papers(`event${path.slice(7)}`, 1);
    const at = numberOf(query.get('month') ?? '2026-01');
    const meeting = at <= 0 && at > -120 && at % 3 === 0 ? { [`/event/${-at}`]: 'Council' } : {};
    return anchors({
      [`/cal?month=${monthOf(at - 1)}`]: 'Previous',
      [`/cal?month=${monthOf(at + 1)}`]: 'Next',
      ...meeting,
    });
  });
  expect([count, truncated]).toEqual([4 + 40, false]);
});

test("a site that one script serves, under one title, is no trap, and nor is a long pager among its list's sortings", async () => {
  const texts = times(150, () => `All about ${word()}`);
  const { count, truncated } = await runWith('/?type=page&id=0', ({ path, query }) => {
    const [id, page] = [Number(query.get('id')), Number(query.get('page'))];
    if (path === '/docs') {
      const sortings = Object.fromEntries(times(20, (at) => [`/docs?board=1&page=${page}&sort=${at}`, 'Sort']));
      return (
        papers(`page${page}`, 2) +
        anchors({ ...sortings, ...(page < 59 && { [`/docs?board=1&page=${page + 1}`]: 'Next' }) })
      );
    }
    const children = [1, 2].map((at) => 2 * id + at).filter((child) => child < texts.length);
    const links = Object.fromEntries(children.map((child) => [`/?type=page&id=${child}`, 'More']));
    return `<p>${texts[id]}</p>${anchors(id === 149 ? { '/docs?board=1&page=0': 'Files' } : links)}`;
  });
  expect([count, truncated]).toEqual([4 + 120, false]);
});

test('a chain of posts that only link their neighbours is read to its end', async () => {
  const names = times(80, word);
  const { count, truncated } = await runWith(`/post/${names[0]}`, ({ path }) => {
    const at = names.indexOf(path.slice('/post/'.length));
    return at === 79
      ? papers('oldest', 1)
      : `<p>On ${names[at]}</p>${anchors({ [`/post/${names[at + 1]}`]: 'Before this' })}`;
  });
  expect([count, truncated]).toEqual([5, false]);
});

test.each([20_110, 203_500, 2_011_100])('pages whose ids start at %i are no calendar', async (first) => {
  const ids = times(300, (at) => first + at);
  const { count, crawl } = await runWith('/node/1', ({ path }) => {
    if (path === '/node/1') return anchors(Object.fromEntries(ids.map((id) => [`/node/${id}`, 'More'])));
    return `<p>On ${word()}</p>${path === `/node/${first + 205}` ? papers('last', 1) : ''}`;
  });
  expect([count, crawl.dropped]).toEqual([5, []]);
});

test('a site of 20,000 pages is read whole for the 30 that hold records', { timeout: 240_000 }, async () => {
  const PAGES = 20_000;
  const { count, truncated, crawl } = await runWith(
    '/node/0',
    ({ path }) => {
      const id = Number(path.slice('/node/'.length));
      const children = times(8, (at) => 8 * id + at + 1).filter((child) => child < PAGES);
      const links = anchors(Object.fromEntries(children.map((child) => [`/node/${child}`, `Page ${child}`])));
      return `<p>Page ${id}</p>${links}${id % 666 === 665 ? papers(`board${id}`, 5) : ''}`;
    },
    PAGES + 1000,
  );
  expect([count, truncated, crawl.pagesRead, crawl.dropped]).toEqual([4 + 30 * 5, false, PAGES + 2, []]);
});
