import { holdsNothing } from '../../../shared/model/objections.ts';
import { isUnclaimedPage, listsSitePages } from '../../../shared/model/places.ts';
import { isClosed, keyOf } from '../../../shared/model/recognitions.ts';
import type { Remedy } from '../../../shared/model/remedy.ts';
import type { Recognition } from '../../../shared/model/report.ts';
import type { DecidedReport } from '../../../shared/model/verdicts.ts';
import { shownIn } from '../../../shared/model/warnings.ts';
import { describePatience } from '../../../shared/wording/remedies.ts';
import { describeOffer } from '../../../shared/wording/sources.ts';
import type { JobContext } from '../../jobs/context.ts';
import { proposalFor } from '../../jobs/host-detail.ts';
import { remediesFor } from '../../jobs/remedies.ts';
import { offerOn } from '../../sources/superseded.ts';
import { flagOf, flagsFrom, type NetworkOptions } from '../options.ts';

/** A report's advice, in the terms of the command line. */
export interface NextStep {
  notes: string[];
  /** The words after `leadline`. */
  command?: string[];
}

/** Limits were given for one host and one kind of look. */
const elsewhere = ({ store, contact }: NetworkOptions): string[] => flagsFrom({ store, contact });

function stepFor(remedy: Remedy, { seed }: DecidedReport, options: NetworkOptions): Partial<NextStep> {
  const again = (changed: NetworkOptions, url = seed.final) => ({
    command: ['investigate', url, ...flagsFrom({ ...options, ...changed })],
  });
  switch (remedy.kind) {
    case 'fetch-certificate':
      return again({ fetchIntermediate: true });
    case 'grant':
      if (remedy.grant === 'allowPrivate') return again({ allowPrivate: true });
      return { notes: ["With the leave of the site's keeper, --ignore-robots looks further."] };
    case 'follow':
      return { command: ['investigate', remedy.url, '--crumb-of', seed.requested, ...elsewhere(options)] };
    case 'plain-http':
      return again({}, remedy.url);
    case 'look-further':
      if (remedy.limit === 'timeout') return again({ timeout: remedy.limits.timeout, maxTime: remedy.limits.maxTime });
      return { notes: [`To look further, raise ${flagOf(remedy.limit)}.`] };
    case 'patient-look':
      return {
        notes: [
          `A patient look, with ${flagOf('maxTime')} ${remedy.seconds}, takes ${describePatience(remedy.seconds)}.`,
        ],
        ...again({ maxTime: remedy.seconds }),
      };
    case 'probe':
      return again({});
    case 'survey':
      return { command: ['survey', seed.final, ...elsewhere(options)] };
    case 'retry':
      return {};
  }
}

/** Advises on the reports of one command, and never suggests one id twice. */
export function adviser(context: JobContext, options: NetworkOptions): (report: DecidedReport) => NextStep {
  const { store } = context;
  const suggested = new Set<string>();

  const seedOf = ({ seed }: DecidedReport) => store.seeds.get(store.seeds.idOf(seed.requested) ?? 0);

  function replacesOn(report: DecidedReport): string[] {
    const row = seedOf(report);
    return row ? offerOn(store, row, report) : [];
  }

  function notesOn(report: DecidedReport): string[] {
    if (isUnclaimedPage(report) && report.outcome === 'unrecognised')
      return ['To hear when a file appears there, promote it with --despite-warnings.'];
    const ids = replacesOn(report);
    return ids.length ? [describeOffer(ids)] : [];
  }

  function toCollect(report: DecidedReport, chosen: Recognition): string[] | undefined {
    const promoting = ['promote', report.seed.requested, ...flagsFrom({ store: options.store })];
    if (replacesOn(report).length) return [...promoting, '--replace'];
    if (seedOf(report)?.openPlaces.length) return promoting;
    const source = store.sources.idForScope(chosen.scope);
    if (source) return ['enumerate', source, ...elsewhere(options)];
    if (isClosed(report) || (report.probe && holdsNothing(report.probe))) return undefined;
    const proposal = proposalFor(context, report, chosen, (id) => suggested.has(id));
    if ('refusal' in proposal) return undefined;
    suggested.add(proposal.id);
    return [
      'source',
      'add',
      proposal.id,
      '--site',
      report.seed.requested,
      ...(chosen === report.recognitions[0] ? [] : ['--strategy', keyOf(chosen)]),
      ...(proposal.documents?.suggested && !listsSitePages(report, chosen) ? ['--documents'] : []),
      ...flagsFrom(options),
    ];
  }

  return (report) => {
    const remedies = remediesFor(report, store.grants.of(report.seed.requested));
    const steps = remedies.map((remedy) => stepFor(remedy, report, options));
    const chosen = shownIn(report);
    return {
      notes: [report.next, ...notesOn(report), ...steps.flatMap(({ notes = [] }) => notes)],
      command: (chosen && toCollect(report, chosen)) ?? steps.find(({ command }) => command)?.command,
    };
  };
}
