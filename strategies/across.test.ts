import { expect, test } from 'vitest';
import { html, xml } from '#test/site';
import { triage, walkAll } from '#test/triage';
import { agendaCenter } from './civicplus-agendas/imitation.ts';
import { archiveCenter } from './civicplus-archive/imitation.ts';
import { documentCenter } from './civicplus-documents/imitation.ts';

const PDF = 'https://files.test/minutes.pdf';

test.each([
  [
    'sitemap',
    xml(
      `<urlset><url><loc>/a</loc></url><url><loc>${PDF}</loc></url><url><loc>https://other.test/b</loc></url></urlset>`,
    ),
  ],
  ['feed', xml(`<rss><channel><item><link>/a</link></item><item><link>${PDF}</link></item></channel></rss>`)],
  ['feed', xml(`<rss><channel><item><link>/a</link><enclosure url="${PDF}"/></item></channel></rss>`)],
  [
    'telerik-grid',
    html(`<form><input name="__VIEWSTATE"><table class="rgMasterTable"><tfoot><tr class="rgPager"><td><a class="rgCurrentPage">1</a></tfoot>
      <tbody><tr class="rgRow"><td><a href="/a">Case</a><td><a href="${PDF}">Order</a></table></form>`),
  ],
])("%s lists another host's PDF as offsite", async (strategy, answer) => {
  const { top, probe, paths } = await triage({ '/list': answer }, '/list');
  expect([top.strategy, paths, probe.offsite.map(({ url }) => url)]).toEqual([strategy, ['/a'], [PDF]]);
});

function civicPlus(front) {
  const products = [agendaCenter(), archiveCenter(), documentCenter()];
  return (request) =>
    request.path === '/'
      ? html(`<title>Town</title>${front}`)
      : products
          .values()
          .map((site) => site(request))
          .find(Boolean);
}

test.each([
  [
    'its own names',
    '<a href="/AgendaCenter">Agenda Center</a><a href="/Archive.aspx">Archive Center</a><a href="/DocumentCenter">Document Center</a>',
  ],
  [
    'a busy menu',
    `<a href="/AgendaCenter">Agendas &amp; Minutes</a><a href="/101/Budget">Budget</a><a href="/102/Meetings">Meetings</a>
    <a href="/Archive.aspx?AMID=52">Newsletters</a><a href="/DocumentCenter/View/30001/Paper-1">Trash calendar</a>`,
  ],
])("a CivicPlus front page with %s leads to each of the host's three products", async (_, front) => {
  const site = civicPlus(front);
  const { report, origin } = await triage(site);
  const places = [...report.recognitions.flatMap(({ place }) => place ?? []), ...report.crumbs.map(({ url }) => url)];
  const found = await Promise.all([...new Set(places)].map((url) => walkAll(site, url.slice(origin.length))));
  expect(
    found.map(({ top, probe, origin: own }) => [top.strategy, top.scope.slice(own.length), probe.count]).sort(),
  ).toEqual([
    ['civicplus-agendas', '/AgendaCenter/', 43],
    ['civicplus-archive', '/Archive.aspx', 43],
    ['civicplus-documents', '/DocumentCenter/', 135],
  ]);
});
