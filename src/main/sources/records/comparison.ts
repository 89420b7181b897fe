import type { Was } from '../../../shared/model/changes.ts';
import { COLUMN_NAMES, COLUMNS, type ColumnName, valueIn } from '../../../shared/model/columns.ts';
import type { FinishedRun } from '../../../shared/model/runs.ts';
import { identityOf } from '../../history/identity.ts';
import type { StoredChunk } from '../../store/runs/chunks.ts';
import type { Store } from '../../store/store.ts';
import type { Selection } from './selection.ts';

const COMPARED = COLUMN_NAMES.filter((name) => COLUMNS[name].compared);

/** A chunk of a run, each of whose columns is unpacked once, when it is first wanted. */
class Sheet {
  readonly run: FinishedRun;
  readonly chunk: StoredChunk;
  readonly #store: Store;
  #columns: Partial<Record<ColumnName, string[]>> = {};

  constructor(store: Store, run: FinishedRun, chunk: StoredChunk) {
    this.#store = store;
    this.run = run;
    this.chunk = chunk;
  }

  /** Sheets with the same key list the same addresses in the same order. */
  get key(): number | null | undefined {
    return this.chunk.packs.url;
  }

  cells(name: ColumnName): string[] {
    return (this.#columns[name] ??= this.#store.chunks.cells(this.chunk, name));
  }

  get identities(): string[] {
    return this.cells('url').map(identityOf);
  }

  /** The records at some positions, and for changed ones what each was. */
  extract(positions: number[], was?: Was[]): Selection {
    if (!positions.length) return [];
    const linesOf = (cells: string[]): string => positions.map((at) => cells[at]).join('\n');
    const lines = Object.fromEntries(COLUMN_NAMES.map((name) => [name, linesOf(this.cells(name))]));
    return [{ chunk: { count: positions.length, offsite: this.chunk.offsite, lines }, was }];
  }

  release(): void {
    this.#columns = {};
  }
}

interface Sighting {
  sheet: Sheet;
  at: number;
}

const cellOf = ({ sheet, at }: Sighting, name: ColumnName): string | undefined => sheet.cells(name)[at];

/** The sheets of runs, in their order, less those whose addresses an earlier sheet or `skipped` has. */
function sheetsOf(store: Store, runs: FinishedRun[], skipped: Iterable<Sheet['key']> = []): Sheet[] {
  const keys = new Set(skipped);
  return runs
    .flatMap((run) => store.chunks.of(run.id).map((chunk) => new Sheet(store, run, chunk)))
    .filter(({ key }) => !keys.has(key) && keys.add(key));
}

const readAlike = (a: FinishedRun, b: FinishedRun): boolean =>
  a.strategy === b.strategy && a.strategyVersion === b.strategyVersion && a.earlyFields === b.earlyFields;

/** A field that either side lacks is unknown, and so no change. */
function whatChanged(now: Sighting, then: Sighting, columns: ColumnName[]): Was | undefined {
  let was: Record<string, unknown> | undefined;
  for (const name of columns) {
    const value = cellOf(now, name);
    // An early run held the day of the last change in `date`, unless that was the record's own day.
    const inDate = name === 'modified' && then.sheet.run.earlyFields && cellOf(then, 'date') !== cellOf(now, 'date');
    const old = value && cellOf(then, inDate ? 'date' : name);
    if (old && old !== value) (was ??= {})[name] = valueIn(name, old);
  }
  return was;
}

/** Another version of a strategy may read titles and dates anew. Only what a server states outlasts that. */
const comparable = (now: Sheet, then: Sheet): ColumnName[] =>
  readAlike(now.run, then.run) ? COMPARED : ['modified', 'size'];

function sightingsIn(sheets: Sheet[]): Map<string, Sighting> {
  const sightings = new Map<string, Sighting>();
  for (const sheet of sheets) {
    sheet.identities.forEach((url, at) => {
      if (!sightings.has(url)) sightings.set(url, { sheet, at });
    });
  }
  return sightings;
}

export interface Comparison {
  /** Held by none of the earlier runs. */
  added: Selection;
  changed: Selection;
  /** Held by none of the later runs. */
  missing: () => Selection;
}

/**
 * Compares what some runs held with what earlier ones did, each list newest first. Of an address in several, the
 * newest sighting counts. A chunk that the two newest share is never unpacked, so the cost is that of the change.
 */
export function compareRuns(store: Store, later: FinishedRun[], earlier: FinishedRun[]): Comparison {
  const sheets = sheetsOf(store, later);
  const last = new Map(sheetsOf(store, earlier.slice(0, 1)).map((sheet) => [sheet.key, sheet]));
  const twinOf = (sheet: Sheet): Sheet | undefined => (sheet.run === later[0] ? last.get(sheet.key) : undefined);
  const twinned = sheets.filter(twinOf);
  let others: { sheets: Sheet[]; sightings: Map<string, Sighting> } | undefined;
  const lookBack = () => {
    if (others) return others;
    const sheets = sheetsOf(
      store,
      earlier,
      twinned.map(({ key }) => key),
    );
    return (others = { sheets, sightings: sightingsIn(sheets) });
  };
  // Another run may have cut the addresses of a shared chunk otherwise.
  const shared = (runs: FinishedRun[]): string[] =>
    runs.length > 1 ? twinned.flatMap((sheet) => sheet.identities) : [];

  const seen = new Set(shared(later));
  const added: Selection = [];
  const changed: Selection = [];
  for (const sheet of sheets) {
    const { chunk } = sheet;
    const twin = twinOf(sheet);
    const was = new Map<number, Was>();
    const compare = (at: number, then: Sighting, columns: ColumnName[]): void => {
      const old = whatChanged({ sheet, at }, then, columns);
      if (old) was.set(at, old);
    };
    if (twin) {
      const columns = comparable(sheet, twin).filter((name) => chunk.packs[name] !== twin.chunk.packs[name]);
      for (let at = 0; columns.length && at < chunk.count; at++) compare(at, { sheet: twin, at }, columns);
      twin.release();
    } else {
      const fresh: number[] = [];
      sheet.identities.forEach((url, at) => {
        if (seen.has(url)) return;
        seen.add(url);
        const then = lookBack().sightings.get(url);
        if (then) compare(at, then, comparable(sheet, then.sheet));
        else fresh.push(at);
      });
      added.push(...sheet.extract(fresh));
    }
    changed.push(...sheet.extract([...was.keys()], [...was.values()]));
    sheet.release();
  }

  function missing(): Selection {
    for (const url of shared(earlier)) seen.add(url);
    const { sheets, sightings } = lookBack();
    return sheets.flatMap((sheet) => {
      const isLacking = (url: string): boolean => !seen.has(url) && sightings.get(url)?.sheet === sheet;
      return sheet.extract(sheet.identities.flatMap((url, at) => (isLacking(url) ? at : [])));
    });
  }
  return { added, changed, missing };
}
