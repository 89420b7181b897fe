import { parseRobots } from '../../src/main/authority/robots.ts';
import { seemsUnfinished } from '../../src/main/authority/unfinished.ts';
import { detectWall } from '../../src/main/page/bot-walls.ts';
import { readDate } from '../../src/main/page/dates.ts';
import { documentAt, documentOf, isFile, isRecording } from '../../src/main/page/documents.ts';
import { enclosuresOf } from '../../src/main/page/enclosures.ts';
import { refreshTarget } from '../../src/main/page/links.ts';
import { mainContentOf } from '../../src/main/page/main-content.ts';
import { outlineOf } from '../../src/main/page/outline.ts';
import { Page } from '../../src/main/page/page.ts';
import { withoutVolatile } from '../../src/main/page/volatile.ts';
import { dataIn, dataOn } from '../../src/main/reader/page-data.ts';
import { recordsOn } from '../../src/main/reader/records.ts';
import { JsonRecords, salvageJson } from '../../src/main/registry/kit/json-stream.ts';
import { matchXml } from '../../src/main/registry/kit/xml.ts';
import { readForms } from '../../src/main/survey/forms.ts';
import { withoutSession } from '../../src/main/walk/address.ts';
import { readPage } from '../../src/main/walk/crawl/read-page.ts';
import { parseSeedAddress } from '../../src/shared/model/seed-address.ts';

const ORIGIN = 'https://town.example';

const responseOf = (text, type) => ({
  request: 0,
  url: `${ORIGIN}/agendas`,
  status: 200,
  headers: { 'content-type': type },
  bytes: Buffer.from(text),
  cut: false,
});

/** How a page past a stated limit is refused. Any other error is a fault. */
export const isRefusal = (error) => /^The (?:page|XML)/.test(error.message);

/** Everything that reads one kind of a site's text. */
export const READERS = {
  page(text) {
    const page = new Page(responseOf(text, 'text/html'));
    seemsUnfinished(page.response);
    outlineOf(page);
    page.links.map(documentOf);
    for (const read of [detectWall, mainContentOf, enclosuresOf, readForms, recordsOn, dataOn]) read(page);
  },
  crawl: (text) =>
    readPage(new Page(responseOf(`<h1>Meetings</h1>${text}`, 'text/html')), { isSection: true, wantsMeetings: true }),
  script: (text) => dataOn(new Page(responseOf(`<h1>Agendas</h1><script>'/a.pdf';${text}</script>`, 'text/html'))),
  calendar: (text) =>
    dataIn(new Page(responseOf(`BEGIN:VCALENDAR\n${text}`, 'text/calendar')), new Page(responseOf('<p>', 'text/html'))),
  address(text) {
    const url = URL.parse(`${ORIGIN}/${text}`);
    for (const read of [documentAt, isFile, isRecording]) read(url);
    for (const read of [withoutSession, parseSeedAddress, refreshTarget]) read(url.href);
  },
  date(text) {
    readDate(text, 'month-first');
    withoutVolatile(text, new URL(ORIGIN));
  },
  robots: (text) => parseRobots(ORIGIN, text).allows(new URL(`${ORIGIN}/a/a/a/a/a.pdf`)),
  xml: (text) => matchXml(new Page(responseOf(text, 'application/xml')), 'feed'),
  json(text) {
    salvageJson(text);
    new JsonRecords('items').read(text);
  },
};

const split = (text) => text.split('¦');
const DATES = split('1¦12¦2025¦/¦-¦.¦ ¦, ¦March ¦3rd ¦of ¦:¦T¦FY¦a¦年¦\n');
const ADDRESSES = split('a.pdf/¦a¦/¦.¦1¦?¦&¦=¦;¦%2e¦%¦download/¦/media/¦/doc/¦file=¦id¦(¦-¦@¦2025-03-04');
const TAGS = split(
  '<p>¦<b>¦</b>¦<div>¦</div>¦<li>¦<br>¦<table>¦<tr>¦<td>¦</table>¦<h2>2025</h2>¦<nav>¦</nav>¦<select>¦<option value=/a.pdf>¦<form>¦<input name=a>¦<a href=/a.pdf>¦<a href=/b>¦</a>¦<script>¦</script>¦<!--¦<svg>¦<object data=/c>¦<¦>¦"¦&¦&amp¦ ¦\r¦Minutes ¦March 3, 2025 ',
);

/** For each reader, the pieces that its input is made of, and the places in which a run of them may stand (`$`). */
export const GRAMMARS = {
  page: {
    pieces: [...TAGS, ...TAGS, ...DATES, ...ADDRESSES],
    places: split(
      '$¦<table><tr><td>$¦<a href="/$">Minutes</a>¦<a href=/a.pdf>$</a>¦<p>$<a href=/a.pdf>Agenda</a>¦<h1>$</h1>¦<script>"$"</script>¦<div class="$">',
    ),
  },
  crawl: {
    pieces: [
      ...TAGS,
      ...split(
        '<option>2024¦<option value=/b>¦<a href=?page=2>2</a>¦<a href=/m/1>Details</a>¦<button>2023</button>¦<div class=pager>',
      ),
    ],
    places: split('$¦<a href=/a.pdf>Minutes</a><form><select name=year>$¦<a href=/a.pdf>Minutes</a><table><tr><td>$'),
  },
  script: {
    pieces: split(
      '[¦]¦{¦}¦(¦)¦,¦:¦"¦`¦${¦+¦/¦\\¦url:¦fetch(¦"/a.pdf"¦"a.json"¦{url:"/b.pdf",date:"2025-03-04"},¦"<a href=/c.pdf>c</a>",¦let a;¦ ',
    ),
    places: split('$¦x=[$]¦x={title:"$"}¦x={"$":"/a.pdf"}¦x=[["$","/a.pdf"]]'),
  },
  calendar: {
    pieces: split('BEGIN:VEVENT\n¦END:VEVENT\n¦ATTACH¦;a="¦"¦:¦\n¦\\n¦<a ¦>¦https://a.example/a.pdf¦a¦ '),
    places: split('$¦BEGIN:VEVENT\nSUMMARY:Council\nDESCRIPTION:$\nEND:VEVENT¦BEGIN:VEVENT\nSUMMARY:$\nEND:VEVENT'),
  },
  address: { pieces: ADDRESSES, places: split('$¦$x.htm¦get?file=$') },
  date: { pieces: DATES, places: ['$'] },
  robots: {
    pieces: split('User-agent: *\n¦Disallow: /¦Allow: /¦Sitemap: /¦*¦a¦/¦%7E¦\n¦#¦ '),
    places: split('$¦User-agent: *\nDisallow: $'),
  },
  xml: {
    pieces: split('<a>¦</a>¦<a/>¦<a b="¦"¦>¦<¦&amp;¦&¦<![CDATA[¦]]>¦<!--¦<?¦x¦ '),
    places: split('<feed>$</feed>¦<feed $/>¦<!DOCTYPE feed [$]><feed/>'),
  },
  json: { pieces: split('[¦]¦{¦}¦"a"¦"¦:¦,¦1¦{"a":1},¦\\¦\\u00¦ '), places: split('$¦{"items":[$]}¦["$"]') },
};
