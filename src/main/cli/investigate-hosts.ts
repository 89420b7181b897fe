import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { Report } from '../../shared/report.ts';
import { seedKey } from '../../shared/seed-address.ts';
import { suggestId } from '../../shared/suggest-id.ts';
import { investigate } from '../investigation/investigate.ts';
import { remember } from '../sources/ledger.ts';
import type { Store } from '../store/store.ts';
import { HostPool } from '../workbench/host-pool.ts';
import { type NetworkOptions, requestFrom, withStore } from './options.ts';
import { EXIT, interrupted, print, printJson } from './terminal.ts';
import { transcript } from './transcript.ts';

/** Long enough for the first requests to leave, so that the store opens during their round trip. */
const STORE_OPENS_AFTER_MS = 30;

function idFor({ recognitions: [top] }: Report, store: Store, suggested: Set<string>): string | undefined {
  if (top?.verdict !== 'collectable' || store.sources.idForScope(top.scope)) return undefined;
  const id = suggestId(top.scope, (each) => suggested.has(each) || store.sources.get(each) !== undefined);
  suggested.add(id);
  return id;
}

export async function investigateHosts(typed: string[], command: Command): Promise<void> {
  const options = command.optsWithGlobals<NetworkOptions & { probe: boolean }>();
  const hosts = [...Map.groupBy(typed, seedKey)].map(([address, [first = '']]) => ({ address, typed: first }));
  if (!hosts.length) command.error('error: name at least one host');
  if (options.ignoreRobots && hosts.length > 1) command.error('error: --ignore-robots takes one host at a time');

  const request = requestFrom(options);
  const signal = interrupted();
  setMaxListeners(0, signal);
  const pool = new HostPool();
  const opened = Promise.withResolvers<Store>();
  const suggested = new Set<string>();
  const investigateOne = async (host: string): Promise<void> => {
    if (signal.aborted) return;
    const { report, responses } = await investigate(host, {
      ...request,
      signal,
      probe: options.probe,
      contact: options.contact,
    });
    const store = await opened.promise;
    if (!signal.aborted) store.write(() => store.investigations.add(store.seeds.put(host, request), report, responses));
    if (report.outcome === 'unreachable' || signal.aborted) process.exitCode = EXIT.failure;
    const shown = remember(store, report);
    await (options.json ? printJson(shown) : print(transcript(shown, idFor(report, store, suggested))));
  };
  const all = Promise.all(hosts.map((host) => pool.run(host.address, () => investigateOne(host.typed))));
  await sleep(STORE_OPENS_AFTER_MS);
  await withStore(options, (store) => {
    opened.resolve(store);
    return all;
  });
}
