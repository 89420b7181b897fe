import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BOT_WALL, changingSite, folderListing, linkingTo } from '#test/changing-site';
import { skipWaits } from '#test/clock';
import { html, plain } from '#test/site';
import { contextOf } from '#test/sources';
import { workbench } from '#test/workbench';
import { Refusal } from '../../shared/model/refusal.ts';
import { storedReport } from '../reports/stored-report.ts';
import { exportSources, sourcesToExport } from '../sources/export-sources.ts';
import { decide } from './decide.ts';
import { grant, withdraw } from './grants.ts';
import { hostDetail } from './host-detail.ts';
import { lookAgain, lookFurther, removeHosts } from './hosts.ts';
import { importSources } from './import-sources.ts';
import { promote } from './promote.ts';
import { promoteMany } from './promote-many.ts';
import { recheckSources } from './recheck-sources.ts';
import { fullRun } from './runs/run.ts';
import { dismissDrift } from './settle-drift.ts';
import { removeSources } from './sources.ts';
import { surveyHost } from './survey-host.ts';
import { termsFor } from './terms.ts';
import { nextUndo, undo } from './undo.ts';

/** What each host holds by each strategy, best first. */
const HOSTS = { files: { listing: 2, sitemap: 10 }, closed: { sitemap: 10 }, menus: { sitemap: 10 } };
const NAMES = Object.keys(HOSTS);

function sites() {
  const [files, closed, menus] = NAMES.map(() => changingSite());
  files.front = folderListing(['a.pdf', 'b.pdf']);
  files.instead = { '/a.pdf': plain('%PDF-1.7 agenda'), '/b.pdf': plain('%PDF-1.7 the budget') };
  closed.front = linkingTo('/minutes/1');
  closed.instead['/robots.txt'] = plain('User-agent: *\nDisallow: /minutes/');
  for (const path of menus.paths)
    menus.instead[path] = html('<title>Menu</title><p>Home, about us, and how to reach us');
  return { files, closed, menus };
}

/** All that the operator has said of one host. `verdicts` is oldest first. */
const untouched = () => ({ listed: true, granted: false, source: null, verdicts: [] });
const verdictOn = ({ verdicts }, strategy) => verdicts.findLast((each) => each.strategy === strategy)?.verdict;

function inHand(host, name) {
  const accepted = host.verdicts.findLast(({ strategy }) => verdictOn(host, strategy) === 'accepted');
  return accepted?.strategy ?? Object.keys(HOSTS[name]).find((strategy) => verdictOn(host, strategy) !== 'rejected');
}

function pin(host, name) {
  host.source = inHand(host, name);
  if (verdictOn(host, host.source) !== 'accepted') host.verdicts.push({ strategy: host.source, verdict: 'accepted' });
}

/** Each does the real thing, then changes the model. One that gives a step can be undone; a refusal changes nothing. */
const ACTS = {
  decide({ context, id, host, name, pick }) {
    const strategies = Object.keys(HOSTS[name]);
    const said = {
      strategy: strategies[pick % strategies.length],
      verdict: ['accepted', 'rejected', 'undone'][pick % 3],
    };
    const step = decide(context, id, said);
    if (step) host.verdicts.push(said);
    return step;
  },
  promote({ context, id, host, name, pick }) {
    const step = promote(context, id, { id: name, despiteWarnings: pick > 1 });
    expect(name === 'menus' && pick <= 1, 'a suspect host passed the guard').toBe(false);
    pin(host, name);
    return step;
  },
  async promoteAll({ context, model }) {
    const { promoted, step } = await promoteMany(context);
    for (const { id } of promoted) pin(model.hosts[id], id);
    expect(promoted.map(({ id }) => id)).not.toContain('menus');
    return step;
  },
  removeSource({ context, host, name }) {
    const step = removeSources(context, [name]);
    host.source = null;
    return step;
  },
  remove({ context, id, host }) {
    const step = removeHosts(context, [id]);
    host.listed = false;
    return step;
  },
  grant({ context, host, address }) {
    host.granted = true;
    return grant(context, address, { ignoreRobots: true });
  },
  withdraw({ context, host, address }) {
    host.granted = false;
    return withdraw(context, address, ['ignoreRobots']);
  },
  undo({ context, model }) {
    const step = nextUndo(context);
    const last = model.steps.pop();
    expect(step?.what).toBe(last?.what);
    if (!step) return;
    expect(undo(context, { id: step.id, confirmed: true }).left).toEqual([]);
    // Pasting is no step, so it stands unless the step itself took the host off the list.
    for (const name of NAMES) {
      const relisted = last.before[name].listed && !last.after[name].listed;
      model.hosts[name] = { ...last.before[name], listed: relisted || model.hosts[name].listed };
    }
  },
  async paste({ bench, host, name }) {
    await bench.paste(name);
    host.listed = true;
  },
  again: ({ context, id }) => lookAgain(context, [id]),
  lookFurther: ({ context, id }) => lookFurther(context, id),
  toggleOutage({ bench, name }) {
    if (!bench.down.delete(name)) bench.down.add(name);
  },
  async run({ context, name }) {
    const source = context.store.sources.get(name);
    if (source) await fullRun(context.store, source, termsFor(context, source, 'run'));
  },
  async recheck({ context }) {
    await recheckSources(context, undefined, () => {});
  },
  async survey({ context, address }) {
    await surveyHost(context, address, {});
  },
  /** Its export comes back with another note, in its place. */
  async reimport({ context, host, name, at }) {
    const file = JSON.parse(exportSources(sourcesToExport(context.store, [name]), 'json').text);
    host.note = file.sources[0].note = `Step ${at}`;
    await importSources(context.store, { path: '', text: JSON.stringify(file) }, { replace: true, grants: 'keep' });
    return nextUndo(context);
  },
  /** A wall stands for one look. */
  async drift({ bench, context, host, name, site }) {
    if (!host.source || bench.down.has(name)) return;
    site.instead['/'] = BOT_WALL;
    await recheckSources(context, [name], () => {});
    delete site.instead['/'];
    expect(context.store.sources.get(name).drift).toBeDefined();
  },
  dismiss({ context, name }) {
    dismissDrift(contextOf(context.store), name);
    return nextUndo(context);
  },
};

function expectAgreement(bench, name, host, sent) {
  const { context } = bench;
  const { store } = context;
  const id = bench.idOf(name);
  const { row, report, pins, grants } = hostDetail(context, id);
  const chosen = inHand(host, name);
  const strategy = host.source ?? chosen ?? null;
  const decided = chosen ? (verdictOn(host, chosen) === 'accepted' ? 'accepted' : 'undecided') : 'rejected';
  expect(row).toMatchObject({
    queued: false,
    outcome: 'recognised',
    strategy,
    standing: host.source ? 'promoted' : decided,
  });
  expect(store.seeds.isListed(id)).toBe(host.listed);
  expect([null, HOSTS[name][strategy]]).toContain(row.count);
  if (chosen) expect([undefined, chosen]).toContain(report.probe?.strategy);
  expect(Object.keys(pins).filter((key) => pins[key])).toEqual(host.source ? [host.source] : []);

  const saved = storedReport(store, [id], 'html');
  if (host.source || !chosen) expect(saved).not.toMatch(/accept it|Promote it/);
  if (host.source) expect(report.next).toContain(`"${name}" covers it`);

  const { sources } = JSON.parse(exportSources(sourcesToExport(store), 'json').text);
  const [exported, listed] = [sources, store.sources.rows()].map((all) => all.find((each) => each.id === name));
  expect([exported?.strategy, listed?.strategy]).toEqual([host.source ?? undefined, host.source ?? undefined]);
  expect(!!grants.ignoreRobots).toBe(host.granted);
  if (exported) {
    expect([exported.note, !!exported.drift]).toEqual([host.note, listed.drifted]);
    const warned = exported.warnings.some(({ code }) => code === 'robots-overridden');
    expect([exported.grants, warned, listed.warnings]).toEqual([grants, host.granted, exported.warnings.length]);
  }

  const forbidden = name === 'closed' ? sent.filter(({ path }) => path.startsWith('/minutes/')) : [];
  if (!host.granted) expect(forbidden).toEqual([]);
}

const step = fc.record({
  act: fc.constantFrom(...Object.keys(ACTS), 'decide', 'decide', 'promote', 'promoteAll', 'undo', 'undo'),
  name: fc.constantFrom(...NAMES),
  pick: fc.nat(5),
  restart: fc.nat(5).map((roll) => roll === 1),
});
const sequences = fc.sample(fc.array(step, { minLength: 40, maxLength: 40 }), { seed: 12, numRuns: 6, unbiased: true });

test.each(sequences.map((steps, number) => ({ steps, number })))(
  'Triage, Sources, the report, the export and the requests agree after each act of sequence $number',
  async ({ steps }) => {
    skipWaits();
    const served = sites();
    const bench = await workbench(served);
    await bench.paste(...NAMES);
    await bench.settle();
    const model = { hosts: Object.fromEntries(NAMES.map((name) => [name, untouched()])), steps: [] };
    for (const [at, { act, name, pick, restart }] of steps.entries()) {
      const before = structuredClone(model.hosts);
      const scene = {
        bench,
        model,
        name,
        pick,
        at,
        site: served[name],
        context: bench.context,
        host: model.hosts[name],
      };
      try {
        const made = await ACTS[act]({ ...scene, id: bench.idOf(name), address: bench.addressOf(name) });
        if (made) model.steps.push({ what: made.what, before, after: structuredClone(model.hosts) });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
      if (restart) await bench.restart();
      await bench.settle();
      const sent = bench.sent();
      try {
        for (const each of NAMES) expectAgreement(bench, each, model.hosts[each], sent[each] ?? []);
      } catch (error) {
        error.message += `\nAfter ${steps
          .slice(0, at + 1)
          .map((each) => `${each.act} ${each.name} ${each.pick}`)
          .join(', ')}`;
        throw error;
      }
    }
    expect(bench.faults).toEqual([]);
  },
);
