import type { ConnectionOptions } from 'node:tls';
import type { buildConnector, Dispatcher } from 'undici';
import connect from 'undici/lib/api/api-connect.js';
import request from 'undici/lib/api/api-request.js';
import connectTo from 'undici/lib/core/connect.js';
import DispatcherClass from 'undici/lib/dispatcher/dispatcher.js';
import Pool from 'undici/lib/dispatcher/pool.js';
import { KiB } from '../../shared/model/limits.ts';
import { commons } from './commons.ts';
import { RequestFailed } from './messages.ts';
import { EVERY_ADDRESS, isLoopback, type Resolver } from './resolver.ts';

// As undici's index would, for the two methods that are used. A proxy's tunnel needs `connect`.
Object.assign(DispatcherClass.prototype, { request, connect });

export const MAX_HEADER_BYTES = 64 * KiB;

/** The way to one origin. */
export interface Route {
  /** Names the machine that answers, for the pacer. Behind a proxy only the host's name is known. */
  server: string;
  /** `around` stands between undici and each connection to the host. It keeps no time, and never resends. */
  open(tls: ConnectionOptions, around?: (connect: buildConnector.connector) => buildConnector.connector): Dispatcher;
}

const PAC_SCHEMES: Record<string, string> = { PROXY: 'http', HTTPS: 'https', SOCKS5: 'socks5' };
const CLIENT = { allowH2: false, maxHeaderSize: MAX_HEADER_BYTES, headersTimeout: 0, bodyTimeout: 0 };

/** As in curl, a proxy without a scheme is an http one. The value is never quoted, since it may hold a password. */
function proxyInEnvironment(lowerCaseName: string): string {
  const name = [lowerCaseName, lowerCaseName.toUpperCase()].find((each) => process.env[each]?.trim());
  const value = name && process.env[name]?.trim();
  if (!value) return '';
  const address = value.includes('://') ? value : `http://${value}`;
  if (/^(?:https?|socks5?):$/.test(URL.parse(address)?.protocol ?? '')) return address;
  throw new RequestFailed('proxy', `${name} is not the address of a proxy, such as http://proxy:3128.`);
}

/** undici's options for the proxy of `url`. */
async function proxyFor(url: URL): Promise<{ httpProxy: string; httpsProxy?: string; noProxy?: string } | undefined> {
  // A proxy's loopback is not ours.
  if (isLoopback(url.hostname)) return undefined;
  const named = { httpProxy: proxyInEnvironment('http_proxy'), httpsProxy: proxyInEnvironment('https_proxy') };
  if (named.httpProxy || named.httpsProxy) return named;
  const answer = (await commons.findProxy?.(`${url.origin}/`)) ?? 'DIRECT';
  const [first, kind = '', address] = /\bDIRECT\b|\b(PROXY|HTTPS|SOCKS5) ([^\s;]+)/.exec(answer) ?? [];
  if (!first) throw new RequestFailed('proxy', `The system's settings name no proxy that can be used (${answer}).`);
  return address ? { httpProxy: `${PAC_SCHEMES[kind]}://${address}`, noProxy: '' } : undefined;
}

/** Throws where the resolver does not admit the host. */
export async function findRoute(url: URL, resolver: Resolver): Promise<Route> {
  await resolver.admit(url.hostname);
  const proxy = await proxyFor(url);
  const Proxied = proxy && (await import('undici/lib/dispatcher/env-http-proxy-agent.js')).default;
  const machine = proxy ? url.hostname : await resolver.addressOf(url.hostname);
  return {
    server: `${machine}:${url.port}`,
    open(tls, around = (connector) => connector) {
      const direct = { ...tls, ...EVERY_ADDRESS, lookup: resolver.lookup, allowH2: false, timeout: 0 };
      const factory = (origin: string | URL, { connect: viaProxy }: Pool.Options): Dispatcher =>
        new Pool(origin, { ...CLIENT, connect: around(typeof viaProxy === 'function' ? viaProxy : connectTo(direct)) });
      return Proxied ? new Proxied({ ...proxy, ...CLIENT, connect: direct, factory }) : factory(url.origin, {});
    },
  };
}
