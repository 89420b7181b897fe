import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { runnable } from '#test/runs';
import { html, pdf, plain, redirect, times, xml } from '#test/site';

const PAGES = 100;
const DOCUMENTS = { documents: true };

/** A town whose sitemap lists its meetings' pages. `signs` says how it shows that one has changed. */
async function town(...signs) {
  const pages = new Map(
    times(PAGES, (at) => [
      `/meetings/${at}`,
      { modified: '2024-05-01', links: `<a href="/files/${at}.pdf">Agenda, March 4, 2024</a>` },
    ]),
  );
  let downloads = 0;
  const site = ({ path, url, headers }) => {
    if (path === '/') return html('<title>Town</title><p>Welcome</p>');
    if (path === '/sitemap.xml') {
      const entries = [...pages].map(
        ([page, { modified }]) =>
          `<url><loc>${url.origin}${String(page)}</loc>${signs.includes('dates') ? `<lastmod>${modified}</lastmod>` : ''}</url>`,
      );
      return xml(`<urlset>${entries.join('')}</urlset>`);
    }
    if (path.endsWith('.pdf')) return pdf(path);
    const page = pages.get(path);
    if (!page || page.answer) return page?.answer;
    const etag = `"${hash('sha1', page.links)}"`;
    if (signs.includes('validators') && headers['if-none-match'] === etag) return { status: 304, headers: {} };
    downloads++;
    const body = `<title>${path}</title><main><h1>Meeting ${path}</h1><p>${page.links}</p></main><footer><a href="/map.pdf">Map</a></footer>`;
    return html(body, 200, signs.some((sign) => sign.endsWith('validators')) ? { etag } : {});
  };
  const source = await runnable(site, { strategy: 'sitemap' });
  const run = async (options) => {
    downloads = 0;
    return { ...(await source.run({ ...DOCUMENTS, ...options })), downloads };
  };
  return { ...source, pages, run };
}

test('lists what the pages link or embed, with their records, and downloads none of it', async () => {
  const { pages, run, origin } = await town();
  pages.get('/meetings/1').links = '<a href="https://files.test/m.pdf">Minutes</a><embed src="/files/shown.pdf">';
  pages.get('/meetings/2').answer = redirect('/files/moved.pdf');
  pages.get('/meetings/3').answer = plain('Not found', 404);
  pages.get('/meetings/4').answer = pdf('A file with a plain address');
  const { records, paths, requests, ...ended } = await run();
  expect(ended).toMatchObject({
    documents: true,
    truncated: false,
    pageCount: PAGES,
    count: PAGES + 99,
    offsiteCount: 1,
  });
  expect(records[PAGES]).toMatchObject({
    url: `${origin}/files/0.pdf`,
    date: '2024-03-04',
    kind: 'agenda',
    foundOn: `${origin}/meetings/0`,
  });
  expect(paths).toEqual(expect.arrayContaining(['/files/shown.pdf', '/files/moved.pdf', '/map.pdf']));
  expect(records.at(-1)).toMatchObject({ url: 'https://files.test/m.pdf', offsite: true });
  expect(requests.filter(({ path, method }) => path.endsWith('.pdf') && method !== 'HEAD')).toEqual([]);
  expect(await run({ documents: false })).toMatchObject({ count: PAGES, documents: undefined });
});

test.each([['validators'], ['dates', 'validators']])(
  'a later run downloads a tenth of the pages at most, by %s',
  async (...signs) => {
    const { pages, run } = await town(...signs);
    const first = await run();
    pages.set('/meetings/7', { modified: '2024-06-01', links: '<a href="/files/new.pdf">Minutes</a>' });
    const later = await run();
    expect(later.truncated).toBe(false);
    expect(later.downloads).toBeLessThanOrEqual(PAGES / 10);
    expect(later.paths).toEqual(first.paths.with(PAGES + 7, '/files/new.pdf'));
    expect(later.records.toSpliced(PAGES + 7, 1).slice(PAGES)).toEqual(
      first.records.toSpliced(PAGES + 7, 1).slice(PAGES),
    );
    expect((await run({ restart: true })).downloads).toBeGreaterThanOrEqual(PAGES);
  },
);

test.each([
  ['its validator, though its date stands still', ['dates', 'validators'], '2024-05-01'],
  ['reading it, on the day of its date', ['dates'], new Date().toISOString().slice(0, 10)],
])('a change to a page is seen by %s', async (_, signs, modified) => {
  const { pages, run } = await town(...signs);
  pages.get('/meetings/0').modified = modified;
  await run();
  pages.get('/meetings/0').links += '<a href="/files/new.pdf">Minutes</a>';
  expect((await run()).paths).toContain('/files/new.pdf');
});

test('a page that cannot be read makes a floor, and raises no drift', async () => {
  const { pages, run, source } = await town('validators');
  await run();
  pages.get('/meetings/9').answer = plain('Broken', 500);
  expect(await run()).toMatchObject({ truncated: true, stoppedBecause: '/meetings/9 answers 500.' });
  expect(source().drift).toBeUndefined();
});

test('after a kill, the pages already read are not asked for again', async () => {
  const { kill, run } = await town();
  const floor = await kill((_, sent) => sent === 80, DOCUMENTS);
  expect(floor).toMatchObject({ truncated: true, pageCount: PAGES });
  const resumed = await run();
  expect(resumed).toMatchObject({ truncated: false, count: 2 * PAGES + 1 });
  expect(resumed.downloads).toBeLessThan(PAGES / 2 + 10);
});
