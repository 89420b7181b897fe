import { isUnconfirmed } from '../../shared/model/doubts.ts';
import { placesIn } from '../../shared/model/places.ts';
import { isClosed, keyOf } from '../../shared/model/recognitions.ts';
import type { QuotedResponse, Report, Warning } from '../../shared/model/report.ts';
import type { Caveat } from '../../shared/model/triage.ts';
import { shownIn, warningsFor } from '../../shared/model/warnings.ts';
import { Crumbs } from './crumbs.ts';
import type { Database } from './database.ts';
import { pack, unpack } from './packing.ts';
import { Seeds } from './seeds.ts';

/** That nothing was recognised means little where robots.txt let nothing be asked, or requests got no answer. */
function caveatOfUnrecognised({ unchecked = [], ledger }: Report): Caveat | null {
  const causes = unchecked.map(({ cause }) => cause);
  const askedNothing = ledger.every(({ denied, purpose }) => denied || purpose === 'seed' || purpose === 'robots.txt');
  if (causes.includes('robots') && askedNothing) return 'closed';
  return causes.includes('failed') ? 'not-checked' : null;
}

function caveatOf(report: Report, warnings: Warning[]): Caveat | null {
  if (report.outcome === 'unrecognised') return caveatOfUnrecognised(report);
  if (isClosed(report)) return 'closed';
  const serious = warnings.filter((warning) => warning.serious);
  if (serious.length) return serious.every(isUnconfirmed) ? 'unconfirmed' : null;
  return report.probe?.count && report.probe.check.state === 'not-checked' ? 'not-checked' : null;
}

/** The history of investigations: each report, and the responses that its evidence quotes. */
export class Investigations {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Adds an investigation as its seed's result, or as a setback beside that, and gives its id. */
  add(seedId: number, report: Report, responses: QuotedResponse[], as: 'result' | 'setback' = 'result'): number {
    const db = this.#db;
    const { probe, recognitions } = report;
    const shown = shownIn(report);
    const warnings = warningsFor(report, shown);
    return db.write(() => {
      const { id } = db.run(
        `INSERT INTO investigations
           (seed_id, at, outcome, strategy, strategies, count, offsite, truncated, warnings, serious, caveat, scope, places)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        seedId,
        report.startedAt,
        report.outcome,
        shown ? keyOf(shown) : null,
        JSON.stringify(recognitions.map(keyOf)),
        probe?.count ?? null,
        probe?.offsite?.length ?? 0,
        Number(probe?.truncated ?? false),
        warnings.length,
        Number(warnings.some(({ serious }) => serious)),
        caveatOf(report, warnings),
        shown?.verdict === 'collectable' ? shown.scope : null,
        JSON.stringify(Object.fromEntries(placesIn(report).map((each) => [keyOf(each), each.scope]))),
      );
      db.run('INSERT INTO reports VALUES (?, ?)', id, pack(JSON.stringify(report)));
      for (const { request, text } of responses)
        db.run('INSERT INTO responses VALUES (?, ?, ?)', id, request, pack(text));
      new Crumbs(db).record(report);
      new Seeds(db)[as === 'result' ? 'setResult' : 'setSetback'](seedId, id);
      return id;
    });
  }

  report(id: number): Report | undefined {
    const row = this.#db.get<{ packed: Uint8Array }>(
      'SELECT packed_json AS packed FROM reports WHERE investigation_id = ?',
      id,
    );
    return row && JSON.parse(unpack(row.packed));
  }

  /** Whether the Source of the recognition that it shows was removed. */
  showsUnwanted(id: number): boolean {
    return !!this.#db.get('SELECT 1 FROM investigations WHERE id = ? AND scope IN unwanted_scopes', id);
  }

  responseText(id: number, request: number): string | undefined {
    const row = this.#db.get<{ packed: Uint8Array }>(
      'SELECT packed_text AS packed FROM responses WHERE investigation_id = ? AND request = ?',
      id,
      request,
    );
    return row && unpack(row.packed);
  }
}
