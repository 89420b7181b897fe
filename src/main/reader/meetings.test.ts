import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageOf } from '#test/page';
import { linked } from '#test/reader';
import { times } from '#test/site';
import { meetingsOn } from './meetings.ts';

const read = (markup) => meetingsOn(pageOf(linked(`<html lang="en-US">${markup}`), 'https://town.example/a'));
const meetings = (markup) =>
  read(markup).map(({ date, body, status }) => [date, body, status].filter(Boolean).join(' '));

test('a dated row is a meeting, with a file or without', () => {
  expect(read('<h1>Tree Board</h1><ul><li>May 1, 2024 <b>Special meeting</b></ul>')).toEqual([
    {
      date: '2024-05-01',
      body: 'Tree Board',
      title: 'May 1, 2024 Special meeting',
      status: 'special',
      foundOn: 'https://town.example/a',
    },
  ]);
});

test.each([
  [
    'a table',
    `<h1>Tree Board meetings</h1><table><tr><th>Date<th>Place<th>Agenda<tr><td>5/1/2024<td>Town Hall<td>[Agenda]
     <tr><td>6/5/2024<td>Cancelled<td><tr><td>7/3/2024<td>Room 2<td>Not yet available</table>`,
    ['2024-05-01 Tree Board', '2024-06-05 Tree Board cancelled', '2024-07-03 Tree Board'],
  ],
  [
    'a schedule',
    '<h1>Tree Board</h1><h2>2024 meeting dates</h2><p>January 9, February 13 and March 12<p>April 9 (no meeting)<br>May 14',
    ['01-09', '02-13', '03-12', '04-09', '05-14'].map(
      (day) => `2024-${day} Tree Board${day === '04-09' ? ' cancelled' : ''}`,
    ),
  ],
  [
    'a list of agendas',
    '<h1>Town Council agendas and minutes</h1><ul><li>May 1, 2024: [Agenda]<li>June 5, 2024: agenda to follow<li>July 3, 2024 - CANCELLED due to lack of quorum</ul>',
    ['2024-05-01 Town Council', '2024-06-05 Town Council', '2024-07-03 Town Council cancelled'],
  ],
  [
    "a town's calendar",
    `<h1>Events</h1><table><tr><td>May 1, 2024<td>Town Council Meeting<tr><td>May 2, 2024<td>Spring Fair<tr><td>May 3, 2024
     <td>Book club meeting<tr><td>May 4, 2024<td>Parks Board picnic<tr><td>May 6, 2024<td>Planning Commission</table>`,
    ['2024-05-01 Town Council', '2024-05-06 Planning Commission'],
  ],
  [
    'a day that is struck out',
    '<h1>Tree Board meetings</h1><ul><li><s>May 1, 2024</s> Cancelled<li><del>June 5, 2024</del> June 12, 2024</ul>',
    ['2024-05-01 Tree Board cancelled', '2024-06-12 Tree Board'],
  ],
  [
    'a row with a deadline',
    '<h1>Zoning Board meetings</h1><table><tr><th>Filing deadline<th>Meeting date<tr><td>4/1/2024<td>5/1/2024</table>',
    ['2024-05-01 Zoning Board'],
  ],
])('meetings are read from %s', (_, markup, expected) => expect(meetings(markup)).toEqual(expected));

test.each([
  '<h1>News</h1><ul><li>May 1, 2024 <a href="/n">Council approves budget at meeting</a></ul>',
  '<h1>News</h1><article><h2>Town Council meeting cancelled</h2><p>May 1, 2024</article>',
  '<h1>Town Council meetings</h1><ul><li>May 2, 2024: Spring Fair<li>May 27, 2024: offices closed</ul>',
  '<h1>Town Council meetings</h1><h2>Leaf collection</h2><ul><li>May 2, 2024</ul>',
  '<h1>Town Council meetings</h1><p>Last updated May 2, 2024<footer>May 3, 2024</footer>',
  '<h1>Town Council</h1><p>Agendas are elsewhere.<table><tr><th>Member<th>Term ends<tr><td>Ann Lee<td>May 2, 2027</table>',
  '<h1>Garden club meetings</h1><ul><li>May 2, 2024</ul>',
])('no meeting is read from %s', (markup) => expect(read(markup)).toEqual([]));

test('5,000 days on one line are all read', () => {
  const days = times(5000, (at) => new Date(Date.UTC(2000, 0, 1 + at)).toISOString().slice(0, 10));
  expect(read(`<h1>Board meetings</h1>${days.map((day) => `<a href="/${day}">${day}</a>`).join(' ')}`)).toHaveLength(
    5000,
  );
});

test("any jumble of markup gives only days that exist, and each body's once", () => {
  const bits = fc.constantFrom(
    ...'<table> <tr> <td> </table> <li> <h2> </h2> <br> <div> </div> <p> [Agenda]'.split(' '),
    ...' May 31, | June 31 | 2024 | Tree Board | meeting | cancelled |<time datetime="2024-02-30">'.split('|'),
  );
  const property = fc.property(fc.array(bits, { maxLength: 50, size: 'max' }), (parts) => {
    const found = read(parts.join(''));
    expect(new Set(found.map(({ date, body }) => date + body)).size).toBe(found.length);
    for (const { date } of found) expect(new Date(date).toISOString().slice(0, 10)).toBe(date);
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});
