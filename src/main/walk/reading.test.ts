import { expect, test } from 'vitest';
import { answerOf } from '#test/site';
import { walkAll } from '#test/triage';
import { boardBook } from '../../../strategies/boardbook/imitation.ts';
import { meetingPagesSite } from '../../../strategies/document-index/imitation.ts';
import { wordpressSite } from '../../../strategies/wordpress/imitation.ts';

const LIST = '/Public/Organization/77';
const MEETING = '/Public/Agenda/77?meeting=3';

/** `site`, but the connection closes each time before the last fifth of `path`. */
const breaking = (site, path) => (request) => {
  const answer = answerOf(site, request);
  if (request.path !== path || !answer) return answer;
  const { status, headers, body } = answer;
  request.response.writeHead(status, { ...headers, 'content-length': Buffer.byteLength(body) });
  request.response.write(body.slice(0, body.length * 0.8), () => request.response.socket.end());
  return 'handled';
};

test.each([
  ['the seed', LIST],
  ['the page that confirmed the product', MEETING],
])('a list that stops short is a floor, when it is %s', async (_, seed) => {
  const broken = await walkAll(breaking(boardBook(), LIST), seed);
  const tooLarge = await walkAll(boardBook(), seed, { limits: { maxParseBytes: 2048 } });
  expect([broken.probe.stoppedBy, tooLarge.probe.stoppedBy]).toEqual(['failed-branch', 'max-parse-bytes']);
});

test('a seed that breaks off is a floor, though the pages behind it are the proof', async () => {
  const { probe } = await walkAll(breaking(meetingPagesSite(), '/meetings'), '/meetings');
  expect(probe.stoppedBy).toBe('failed-branch');
});

test('so is one that only its query tells from the front page', async () => {
  const meetings = meetingPagesSite();
  const site = (request) => meetings(request.query.has('page_id') ? { ...request, path: '/meetings' } : request);
  const { probe } = await walkAll(breaking(site, '/'), '/?page_id=7');
  expect(probe).toMatchObject({ strategy: 'document-index', stoppedBy: 'failed-branch' });
});

test('a front page that breaks off, and was only a hint, leaves the count whole', async () => {
  const { probe } = await walkAll(breaking(wordpressSite(), '/'));
  expect(probe).toMatchObject({ strategy: 'wordpress', truncated: false });
});
