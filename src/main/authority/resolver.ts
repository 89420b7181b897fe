import dns, { type LookupAddress } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { RequestFailed } from './messages.ts';

export type Resolve = (hostname: string) => Promise<LookupAddress[]>;

export interface PrivatePolicy {
  /** The operator allowed this host to resolve anywhere. */
  granted: boolean;
  /** The page whose link named this host. Without it, the operator typed the host. */
  ledBy: string | undefined;
}

/** What every name under `localhost` resolves to (RFC 6761). Not every system knows that, and some would ask the DNS. */
const LOOPBACK: LookupAddress[] = [
  { address: '::1', family: 6 },
  // Last, since Node gives up on every address but the last after a moment, even when it was we who were busy.
  { address: '127.0.0.1', family: 4 },
];

/** Tries a name's addresses in turn. Node's own 250 ms would drop a far host's working address for one with no route. */
export const EVERY_ADDRESS = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 1000 };

const unbracketed = (hostname: string): string => hostname.replace(/^\[|\]$/g, '');
const rangeOf = (address: string): string => ipaddr.process(address).range();
const isPublic = (address: string): boolean => rangeOf(address) === 'unicast';

export function isLoopback(hostname: string): boolean {
  const host = unbracketed(hostname);
  return isIP(host) ? rangeOf(host) === 'loopback' : /(?:^|\.)localhost\.?$/.test(host);
}

/** A private literal, or a name outside the public DNS, such as `intranet` or `files.corp`. */
export async function looksPrivate(hostname: string): Promise<boolean> {
  const host = unbracketed(hostname);
  if (isIP(host)) return !isPublic(host);
  const { parse } = await import('tldts');
  return !host.includes('.') || !parse(host).isIcann;
}

/** Names that are reserved to stand for public hosts (RFC 2606), and which a proxy may answer for. */
const EXAMPLE_NAME = /\.(?:example|test)\.?$/;

/** Whether a host is on a private network by its name alone, so that a public site's link to it is refused unasked. */
export const isNamedPrivate = async (hostname: string): Promise<boolean> =>
  !EXAMPLE_NAME.test(hostname) && looksPrivate(hostname);

/** Decides which addresses one authority may connect to, and pins them, so that a name cannot rebind. */
export class Resolver {
  readonly #pinned = new Map<string, Promise<LookupAddress[]>>();
  readonly #policy: PrivatePolicy;
  readonly #resolve: Resolve;

  constructor(policy: PrivatePolicy, resolve: Resolve = (hostname) => dns.promises.lookup(hostname, { all: true })) {
    this.#policy = policy;
    this.#resolve = resolve;
  }

  /** For hosts that `lookup` never sees: literals, and the loopback names that go past a proxy. */
  async admit(hostname: string): Promise<void> {
    const host = unbracketed(hostname);
    const isPrivate = isIP(host) ? !isPublic(host) : isLoopback(host);
    if (isPrivate && !(await this.#mayBePrivate(hostname))) throw this.#refusal(hostname, host);
  }

  /** One of the host's addresses, and always the same, however the DNS rotates them. */
  async addressOf(hostname: string): Promise<string> {
    const host = unbracketed(hostname);
    if (isIP(host)) return host;
    return (await this.#addresses(hostname)).map(({ address }) => address).sort()[0] ?? host;
  }

  readonly lookup: LookupFunction = (hostname, _options, callback) => {
    this.#addresses(hostname).then(
      (addresses) => callback(null, addresses),
      (error: Error) => callback(error, []),
    );
  };

  #addresses(hostname: string): Promise<LookupAddress[]> {
    const pinned = this.#pinned.get(hostname) ?? this.#pin(hostname);
    this.#pinned.set(hostname, pinned);
    return pinned;
  }

  async #pin(hostname: string): Promise<LookupAddress[]> {
    const all = isLoopback(hostname) ? LOOPBACK : await this.#resolve(hostname);
    const open = all.filter(({ address }) => isPublic(address));
    if (open.length) return open;
    if (await this.#mayBePrivate(hostname)) return all;
    throw this.#refusal(hostname, all[0]?.address ?? 'nothing');
  }

  async #mayBePrivate(hostname: string): Promise<boolean> {
    const { granted, ledBy } = this.#policy;
    if (granted) return true;
    return (await looksPrivate(hostname)) && (!ledBy || (await looksPrivate(new URL(ledBy).hostname)));
  }

  #refusal(hostname: string, address: string): RequestFailed {
    const message = this.#policy.ledBy
      ? `A site's link leads to the private address ${address}.`
      : `${hostname} is a public name, but it resolves to the private address ${address}.`;
    return new RequestFailed('private-address', message);
  }
}
