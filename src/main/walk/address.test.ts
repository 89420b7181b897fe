import { expect, test } from 'vitest';
import { withoutSession } from './address.ts';

const TOKEN = '9f2c4e6a8b0d1f3e5a7c9b1d';

test.each([
  [`/a.pdf;jsessionid=${TOKEN}.node1`, '/a.pdf'],
  [`/a;JSESSIONID=${TOKEN}?id=1`, '/a?id=1'],
  [`/a?id=1;jsessionid=${TOKEN}`, '/a?id=1'],
  [`/(S(${TOKEN}))/a.aspx`, '/a.aspx'],
  [`/app/(X(1)S(${TOKEN}))/a.aspx?b`, '/app/a.aspx?b'],
  [`/a?PHPSESSID=${TOKEN}`, '/a'],
  [`/a?b=%20+1&sid=${TOKEN}&c`, '/a?b=%20+1&c'],
  ['/a.cfm?CFID=81&CFTOKEN=5520&id=3', '/a.cfm?id=3'],
])('%s is %s', (href, bare) => expect(withoutSession(href)).toBe(bare));

test.each([
  '/bills?session=2024',
  '/bills?SessionID=112&sid=7',
  '/minutes(1).pdf',
  '/a;v=2',
  `/file?id=${TOKEN}`,
  '/a?sid=7f3c2a10-5b3e-4c11-9f6a-2e8b4d07c3aa',
  '/(a)?',
])('%s holds no session', (href) => expect(withoutSession(href)).toBe(href));
