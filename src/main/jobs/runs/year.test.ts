import { hash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { runnable } from '#test/runs';
import { html, plain, redirect, times } from '#test/site';
import { changesIn } from '#test/weeks';
import { pruneRuns } from '../../sources/records/history.ts';

const WEEKS = 52;
const WEEK_MS = 7 * 86_400_000;
const START = Date.UTC(2025, 6, 7);
const BOARDS = ['Council', 'Planning Commission'];
const LONG_DAY = { dateStyle: 'long', timeZone: 'UTC' };

/** A town with a page for each board and an archive, whose files keep their addresses. */
class Town {
  files = [];
  posted = 0;
  design = 0;
  deploy = 0;
  /** What stands in for the Council's page, or for every page. */
  trouble = undefined;

  post(week, board) {
    const day = new Date(START + week * WEEK_MS).toLocaleDateString('en-US', LONG_DAY);
    const file = { path: `/files/${++this.posted}.pdf`, day, board, page: board, version: 1 };
    this.files.push(file);
    return file;
  }

  pathOf = (page) => `/${this.design % 2 ? 'government' : 'boards'}-${this.design}/${page}`;

  page(title, content) {
    const menu = [0, 1, 'archive'].map(
      (page) => `<a href="${this.pathOf(page)}">${BOARDS[page] ?? 'Older papers'}</a>`,
    );
    return html(`<title>${title}</title><nav>${menu.join(' ')}</nav><main><h1>${title}</h1>${content}</main>`);
  }

  list(page) {
    const rows = this.files
      .filter((file) => String(file.page) === page)
      .map(({ path, day, board }) => {
        const link = `<a href="${String(path)}">${BOARDS[board]} agenda, ${String(day)}</a>`;
        return this.design % 2 ? `<tr><td>${link}</td></tr>` : `<li>${link}</li>`;
      });
    return this.page(
      `${BOARDS[page] ?? 'Older'} agendas`,
      this.design % 2 ? `<table>${rows.join('')}</table>` : `<ul>${rows.join('')}</ul>`,
    );
  }

  answer = ({ path }) => {
    if (this.trouble === 'outage') return plain('Down', 500);
    if (path === '/') return this.page('Town of Elm', '<p>Welcome.</p>');
    const file = this.files.find((each) => each.path === path);
    if (file) {
      const body = `%PDF-1.7 ${hash('sha1', path).repeat(file.version)}`;
      const etag = `"${this.deploy}-${file.version}"`;
      return { status: 200, body, headers: { 'content-type': 'application/pdf', 'content-length': body.length, etag } };
    }
    if (path === '/sign-in') return this.page('Members', '<form><input type="password"></form>');
    const page = ['0', '1', 'archive'].find((each) => this.pathOf(each) === path);
    if (page !== '0' || !this.trouble) return page && this.list(page);
    const troubles = {
      blank: this.page('Council agendas', '<p>Try later.</p>'),
      refusal: plain('No', 403),
      'sign-in': redirect('/sign-in'),
    };
    return troubles[this.trouble];
  };
}

const rarely = (...values) => fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, fc.constantFrom(...values));
const aWeek = fc.record({
  postings: fc.subarray([0, 1]),
  edit: rarely('amend', 'remove', 'amend', 'remove', 'archive', 'redesign', 'deploy'),
  pick: fc.nat(),
  trouble: rarely('outage', 'blank', 'refusal', 'sign-in'),
  mishap: rarely('skip', 'rerun', 'kill', 'pause', 'prune', 'unread'),
});

/** Makes one edit to files that the last run saw, and notes what it should come to. */
function edit(town, { edit: kind, pick }, truth) {
  const settled = town.files.filter(({ path }) => truth.settled.has(path) && !truth.changed.includes(path));
  const file = settled[pick % settled.length];
  if (kind === 'amend' && file) {
    file.version++;
    truth.changed.push(file.path);
  } else if (kind === 'remove' && file) {
    town.files = town.files.filter((each) => each !== file);
    truth.removed.push(file.path);
  } else if (kind === 'archive') for (const each of town.files.slice(0, -2)) each.page = 'archive';
  else if (kind === 'redesign') town.design++;
  else if (kind === 'deploy') town.deploy++;
}

test.each([2, 3])(
  'over 52 weeks, changes gives each new record once, and no false removal (seed %i)',
  async (seed) => {
    const town = new Town();
    times(8, (n) => town.post(n - 9, n % 2));
    const { run, pause, kill, store } = await runnable(town.answer, { strategy: 'document-index' });
    vi.useFakeTimers({ toFake: ['Date', 'setInterval', 'clearInterval'], now: START });
    await run();

    const truth = { added: [], changed: [], removed: [], settled: new Set(town.files.map(({ path }) => path)) };
    const given = { added: [], changed: [], removed: [] };
    const calm = times(2, () => ({ postings: [] }));
    for (const [at, week] of [...fc.sample(aWeek, { seed, numRuns: WEEKS }), ...calm].entries()) {
      vi.setSystemTime(START + (at + 1) * WEEK_MS);
      for (const board of week.postings) truth.added.push(town.post(at, board).path);
      edit(town, week, truth);
      town.trouble = week.trouble;
      if (week.mishap === 'skip') continue;
      const midway = (_, sent) => sent === 3 + (week.pick % 5);
      if (week.mishap === 'kill') await kill(midway);
      if (week.mishap === 'pause') await pause(midway);
      if (week.mishap === 'rerun') await run();
      await run();
      if (week.mishap === 'prune') pruneRuns(store(), store().runs.all(), 0);
      if (week.mishap === 'unread') continue;
      for (const { change, url } of changesIn(store())) given[change].push(new URL(url).pathname);
      expect(truth.removed, `week ${at}`).toEqual(expect.arrayContaining(given.removed));
      if (!week.trouble) truth.settled = new Set(town.files.map(({ path }) => path));
      if (!week.trouble && !week.mishap) expect(given.added.toSorted(), `week ${at}`).toEqual(truth.added.toSorted());
    }
    expect(truth.added.length).toBeGreaterThan(WEEKS / 2);
    for (const change of ['added', 'changed', 'removed'])
      expect(given[change].sort(), change).toEqual(truth[change].sort());
  },
  120_000,
);
