import { type Command, InvalidArgumentError } from 'commander';
import type { Grants } from '../../shared/model/grants.ts';
import type { Limits } from '../../shared/model/limits.ts';
import { formatBytes, formatNumber } from '../../shared/wording/format.ts';
import type { JobContext } from '../jobs/context.ts';
import type { Store } from '../store/store.ts';
import { freeText } from './passwords.ts';
import { interrupted } from './terminal.ts';

export interface GlobalOptions {
  json?: boolean;
  store?: string;
}

export interface NetworkOptions extends GlobalOptions, Partial<Limits> {
  ignoreRobots?: boolean;
  allowPrivate?: boolean;
  contact?: string;
  fetchIntermediate?: boolean;
}

function parser(expected: string, accepts: (value: number) => boolean, read = (text: string) => Number(text)) {
  return (text: string): number => {
    const value = text.trim() ? read(text) : Number.NaN;
    if (!Number.isFinite(value) || !accepts(value)) throw new InvalidArgumentError(`It must be ${expected}.`);
    return value;
  };
}

function readSize(text: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([kmg]?)(?:i?b)?$/i.exec(text) ?? [];
  return Math.floor(Number(amount) * 1024 ** ['', 'k', 'm', 'g'].indexOf(unit.toLowerCase()));
}

export const wholeNumber = parser('a whole number, 0 or more', (value) => Number.isSafeInteger(value) && value >= 0);
export const count = parser('a whole number above 0', (value) => Number.isSafeInteger(value) && value > 0);
export const size = parser(
  'a size such as 65536, 64KiB or 2MiB',
  (value) => Number.isSafeInteger(value) && value > 0,
  readSize,
);
const seconds = parser('a number of seconds above 0', (value) => value > 0);
const rate = parser('a number, 0 or more', (value) => value >= 0);
const lanes = parser('a whole number from 1 to 64', (value) => Number.isInteger(value) && value >= 1 && value <= 64);

const LIMIT_FLAGS: Record<keyof Limits, [flag: string, help: string, parse: (text: string) => number]> = {
  rps: ['--rps <n>', 'requests a second to one host; 0 is unpaced', rate],
  concurrency: ['--concurrency <n>', 'requests in flight to one host', lanes],
  maxRequests: ['--max-requests <n>', 'requests to one host', count],
  maxAddresses: ['--max-addresses <n>', 'addresses kept', count],
  maxPages: ['--max-pages <n>', 'pages scheduled', count],
  maxDepth: ['--max-depth <n>', 'levels below the seed', wholeNumber],
  maxBytes: ['--max-bytes <size>', 'bytes of all bodies, decompressed', size],
  maxParseBytes: ['--max-parse-bytes <size>', 'bytes of one response', size],
  timeout: ['--timeout <seconds>', 'time for one request', seconds],
  maxTime: ['--max-time <seconds>', 'time for one host', seconds],
};
const LIMIT_NAMES = Object.keys(LIMIT_FLAGS) as (keyof Limits)[];

/** Adds the flags of every command that reaches a host. `defaults` only fills in the help. */
export function addNetworkOptions(command: Command, defaults: Limits): Command {
  command.optionsGroup('Limits:');
  for (const name of LIMIT_NAMES) {
    const [flag, help, parse] = LIMIT_FLAGS[name];
    command.option(flag, `${help} (default: ${(parse === size ? formatBytes : formatNumber)(defaults[name])})`, parse);
  }
  return command
    .optionsGroup('Manners:')
    .option('--contact <text>', 'an e-mail or web address to put in the User-Agent')
    .option('--ignore-robots', "override robots.txt for one host, with its keeper's leave, until `withdraw`")
    .option('--allow-private', 'let a public name resolve to a private address, until `withdraw`')
    .optionsGroup('Options:');
}

export const grantsFrom = ({ ignoreRobots, allowPrivate }: NetworkOptions): Grants => ({ ignoreRobots, allowPrivate });

/** Those of `limits` that are given, and are not as `usual`. */
export const limitsFrom = (limits: Partial<Limits>, usual: Partial<Limits> = {}): Partial<Limits> =>
  Object.fromEntries(LIMIT_NAMES.filter((name) => limits[name] !== usual[name]).map((name) => [name, limits[name]]));

export const DESPITE_WARNINGS = ['--despite-warnings', 'pin it past a serious warning, or with no addresses'] as const;
export const NOTE = ['--note <text>', 'why, for the record', freeText] as const;
export const CRUMB_OF = [
  '--crumb-of <url>',
  'the investigated host that pointed here; its columns are passed on',
] as const;

export const FETCH_INTERMEDIATE = [
  '--fetch-intermediate',
  'fetch the certificate that one host leaves out; it must chain to a trusted root',
] as const;

/** Gives the host of `address` what the flags grant. It stands until it is withdrawn. */
export async function grantByFlags(context: JobContext, address: string, options: NetworkOptions): Promise<void> {
  if (!options.ignoreRobots && !options.allowPrivate && !options.fetchIntermediate) return;
  const { grant, missingCertificates } = await import('../jobs/grants.ts');
  grant(context, address, grantsFrom(options));
  if (options.fetchIntermediate) grant(context, address, await missingCertificates(context, address));
}

export const flagOf = (limit: keyof Limits): string => LIMIT_FLAGS[limit][0].replace(/ .*/, '');

/** The words that give another command the same store, manners, limits and grants. */
export const flagsFrom = (options: NetworkOptions): string[] => [
  ...(options.ignoreRobots ? ['--ignore-robots'] : []),
  ...(options.allowPrivate ? ['--allow-private'] : []),
  ...(options.fetchIntermediate ? [FETCH_INTERMEDIATE[0]] : []),
  ...LIMIT_NAMES.flatMap((name) => (options[name] === undefined ? [] : [flagOf(name), String(options[name])])),
  ...(options.contact ? ['--contact', options.contact] : []),
  ...(options.store ? ['--store', options.store] : []),
];

export async function withStore<T>(options: GlobalOptions, work: (store: Store) => T | Promise<T>): Promise<T> {
  const [{ openStore }, { storePath }] = await Promise.all([
    import('../store/store.ts'),
    import('../store/location.ts'),
  ]);
  const store = openStore(storePath(options.store));
  try {
    return await work(store);
  } finally {
    store.close();
  }
}

/** Opens the store, and does a job under the command's flags. Ctrl-C cancels it. */
export function withContext<T>(options: NetworkOptions, work: (context: JobContext) => T | Promise<T>): Promise<T> {
  const settings = { contact: options.contact ?? '', probeLimits: {}, runLimits: {} };
  return withStore(options, (store) => work({ store, settings, limits: limitsFrom(options), signal: interrupted() }));
}
