import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { Resolver } from './resolver.ts';

// These addresses are only ever classified. Nothing here opens a socket.
const PUBLIC = { address: '93.184.215.14', family: 4 };

function lookupWith(...answers) {
  const resolver = new Resolver({ granted: false, ledBy: undefined }, async () => answers.shift());
  return (name) => promisify(resolver.lookup)(name, { all: true });
}

test('a public name that rebinds to a private address keeps its first answer', async () => {
  const lookup = lookupWith([PUBLIC], [{ address: '127.0.0.1', family: 4 }]);
  expect([await lookup('example.com'), await lookup('example.com')]).toEqual([[PUBLIC], [PUBLIC]]);
});

test('a private address among public ones is dropped', async () => {
  expect(await lookupWith([{ address: '127.0.0.1', family: 4 }, PUBLIC])('example.com')).toEqual([PUBLIC]);
});

test.each([
  '10.1.2.3',
  '172.16.0.9',
  '192.168.1.1',
  '169.254.0.7',
  '100.64.0.1',
  '0.0.0.0',
  'fd00::1',
  'fe80::1',
  '::ffff:10.0.0.1',
])('%s is private', async (address) => {
  const lookup = lookupWith([{ address, family: address.includes(':') ? 6 : 4 }]);
  await expect(lookup('example.com')).rejects.toMatchObject({ cause: 'private-address' });
});
