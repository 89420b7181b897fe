import { expect, test } from 'vitest';
import { html, times, xml } from '#test/site';
import { triage } from '#test/triage';
import { urlset } from '../sitemap/imitation.ts';
import { RECORD_FORM } from './imitation.ts';

test('a record search is refused with its evidence, and never submitted', async () => {
  const { report, top, server } = await triage({ '/': html(RECORD_FORM) });
  expect([report.outcome, report.probe]).toEqual(['refused', null]);
  expect(top.evidence.map(({ excerpt }) => excerpt.match)).toEqual(['txtCaseNumber', 'g-recaptcha']);
  expect(server.paths()).not.toContain('/results');
});

test('anything that enumerates comes first, and the refusal stays as a runner-up', async () => {
  const { report } = await triage({ '/': html(RECORD_FORM), '/sitemap.xml': xml(urlset(['/about'])) });
  expect(report.recognitions.map(({ strategy }) => strategy)).toEqual(['sitemap', 'query-box']);
});

test.each([
  [
    'a site search',
    '<form><input name="q"><input type="hidden" name="case"><input type="submit" value="Search"></form>',
  ],
  [
    'a contact form',
    '<input name="last_name"><input name="email"><input name="date"><textarea name="message"></textarea> Search',
  ],
  [
    'a filter above its results',
    `${RECORD_FORM}<table>${times(5, (i) => `<tr><td><a href="/case/${i}">${i}</a><td>Civil<td>Open`).join('')}</table>`,
  ],
  ['a form beside documents', RECORD_FORM + times(4, (i) => `<a href="/${i}.pdf">Order</a>`).join('')],
  ['a form in an article', `${RECORD_FORM}<p>${'The court sits on Mondays. '.repeat(200)}`],
])('%s is no query box', async (_, body) => {
  expect((await triage({ '/': html(body) })).report.outcome).toBe('unrecognised');
});
