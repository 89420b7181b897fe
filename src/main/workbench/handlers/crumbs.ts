import type { Contract } from '../../../shared/contract/index.ts';
import { crumbLedger, ignoreHosts } from '../../sources/ledger.ts';
import type { Handlers } from '../handler.ts';

export default {
  ledger: (_, { store }) => crumbLedger(store),
  standings: (hosts, { store }) => hosts.map((host) => [host, store.crumbs.standingOf(host)]),
  setIgnored: ({ host, ignored }, { store }) => void ignoreHosts(store, [host], ignored),
} satisfies Handlers<Contract['crumbs']>;
