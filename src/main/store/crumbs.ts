import type { Crumb, HostStanding } from '../../shared/model/crumbs.ts';
import { hostOf, spellingsOf, withoutWww } from '../../shared/model/host.ts';
import type { Database } from './database.ts';

/** A lead goes into a product, or is what the site names as the right address. */
const IS_LEAD = "(crumb ->> 'relevance' = 'vendor' OR crumb ->> 'via' IN ('recognition', 'redirect'))";
/** The `promise` of a link such as "Agendas and minutes". */
const NAMES_RECORDS = 3;

/** The known crumbs. */
export class Crumbs {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Of the looks at one site, the one that saw most links to a host is kept, so that no link counts twice. */
  record({ seed, crumbs }: { seed: { final: string }; crumbs: Crumb[] }): void {
    const insert = `INSERT INTO crumbs VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET crumb = excluded.crumb
      WHERE excluded.crumb ->> 'links' >= crumb ->> 'links'`;
    for (const crumb of crumbs) this.#db.run(insert, crumb.host, seed.final, JSON.stringify(crumb));
  }

  /** One for each host and each seed that points there. `from` is the seed's host. */
  all(): { crumb: Crumb; from: string }[] {
    return this.#where('1').map(({ crumb, site }) => ({ crumb, from: withoutWww(hostOf(site)) }));
  }

  /** The leads, and the links whose words name a body's records outright. `site` is where the look landed. */
  leads(): { crumb: Crumb; site: string }[] {
    return this.#where(`${IS_LEAD} OR (crumb ->> 'promise' >= ${NAMES_RECORDS} AND crumb ->> 'relevance' != 'noise')`);
  }

  sitesLeadingTo(url: string): string[] {
    const select = `SELECT site FROM crumbs WHERE host = ? AND crumb ->> 'url' = ? AND ${IS_LEAD}`;
    return this.#db.all<{ site: string }>(select, hostOf(url), url).map(({ site }) => site);
  }

  #where(condition: string): { crumb: Crumb; site: string }[] {
    return this.#db
      .all<{ crumb: string; site: string }>(`SELECT crumb, site FROM crumbs WHERE ${condition}`)
      .map(({ crumb, site }) => ({ crumb: JSON.parse(crumb), site }));
  }

  setIgnored(host: string, ignored: boolean): void {
    this.#db.run(
      ignored ? 'INSERT OR IGNORE INTO ignored_hosts VALUES (?)' : 'DELETE FROM ignored_hosts WHERE host = ?',
      withoutWww(host),
    );
  }

  isIgnored(host: string): boolean {
    return this.#db.get('SELECT 1 FROM ignored_hosts WHERE host = ?', withoutWww(host)) !== undefined;
  }

  standingOf(host: string): HostStanding {
    const db = this.#db;
    const names = spellingsOf(host);
    const sources = db.all<{ id: string }>(
      'SELECT id FROM sources WHERE host IN (?, ?) ORDER BY id LIMIT 10',
      ...names,
    );
    const rejections = db.all<HostStanding['rejections'][number]>(
      `SELECT strategy, note, at FROM seeds s JOIN decisions d ON d.seed_id = s.id
       WHERE host IN (?, ?) AND verdict = 'rejected'
         AND d.id = (SELECT max(id) FROM decisions WHERE seed_id = s.id AND strategy = d.strategy)
       ORDER BY d.id DESC LIMIT 10`,
      ...names,
    );
    const investigated = db.get<{ outcome: string }>(
      'SELECT outcome FROM seeds s JOIN investigations i ON i.id = s.investigation_id WHERE host IN (?, ?) ORDER BY i.id DESC',
      ...names,
    )?.outcome;
    const unignored = sources.length ? 'source' : 'open';
    return {
      standing: this.isIgnored(host) ? 'ignored' : unignored,
      sources: sources.map(({ id }) => id),
      rejections,
      investigated,
    };
  }
}
