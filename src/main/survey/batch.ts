import { isDeepStrictEqual } from 'node:util';
import { decodeIfValid } from '../../shared/model/percent.ts';
import type { Leg, Observation, Skip } from '../../shared/model/survey.ts';
import type { COST } from '../../shared/model/survey-words.ts';
import type { Fetched } from '../authority/messages.ts';
import { isGone, isRefusal } from '../authority/statuses.ts';
import { Page } from '../page/page.ts';
import { outageIn } from '../page/stand-ins.ts';
import type { Answer, Unusable } from './answers.ts';
import { observe } from './observation.ts';
import type { Prober } from './prober.ts';
import { Likeness, type Signature } from './signature.ts';

/** A page that a host sends at random has come twice in a row often enough to be taken for a finding. */
const REPLAYS = 2;

export interface Candidate {
  url: string;
  /** The words that it adds to the address, which a page may repeat. */
  echo: string;
}

/** Candidates that are judged against the same controls: the words of one shape, or the parameters of one page. */
export interface Trial<C extends Candidate> {
  kind: keyof typeof COST;
  /** What a skip of the whole trial is listed as. */
  label: string;
  baseline?: string;
  /** A new address that cannot mean anything to the host. */
  control(candidate?: C): string;
  /** A further control, which is spelled as the candidate is. */
  lookalike?(candidate: C): string;
  candidates: C[];
  /** Why an answer can be no observation, whatever the controls say. `absent` is the ordinary case, and is not listed. */
  dismiss(answer: Answer, control: Answer): Unusable | 'absent' | undefined;
  isMissingPage?(likeness: Likeness, page: Signature, control: Signature): boolean;
}

export interface Finding<C> {
  candidate: C;
  observation: Observation;
  response: Fetched;
  signature: Signature;
}

/** The controls say nothing that a candidate could be held against, so the batch publishes nothing. */
export class Uncalibrated extends Error {
  readonly why: Unusable;

  constructor(why: Unusable) {
    super(why.reason);
    this.why = why;
  }
}

const signatures = (answers: Answer[]): Signature[] => answers.map(({ signature }) => signature);

const standsOut = (likeness: Likeness, { signature }: Answer, references: Answer[]): boolean =>
  references.every((each) => !likeness.alike(each.signature, signature));

const pathOf = ({ response }: Answer): string => decodeIfValid(new URL(response.url).pathname);

/** Candidates that share one calibration. Each is asked once, and those that differ are put to the whole comparison. */
export class Batch<C extends Candidate> {
  readonly skipped: Skip[] = [];
  /** Candidates that gave no answer to compare. */
  readonly unanswered = new Set<C>();
  readonly #prober: Prober;
  readonly #trial: Trial<C>;
  #baselines: Answer[] = [];
  #controls!: [Answer, Answer];

  constructor(prober: Prober, trial: Trial<C>) {
    this.#prober = prober;
    this.#trial = trial;
  }

  /** Asks for `lanes` candidates at a time, so that few more are sent once the host has begun to refuse. */
  async run(candidates: C[], lanes: number): Promise<Finding<C>[]> {
    this.#baselines = await this.#askBaseline();
    if (this.#baselines.some(({ marked }) => marked)) throw new Uncalibrated({ reason: 'probe-marker' });
    this.#controls = [await this.#askControl(), await this.#askControl()];
    await this.#prober.checkAccess();
    this.#calibrate('', this.#controls);

    const differing = new Map<C, Answer | undefined>();
    const waiting = candidates.values();
    const lane = async (): Promise<void> => {
      for (const candidate of waiting) differing.set(candidate, await this.#screen(candidate));
    };
    await Promise.all(candidates.slice(0, lanes).map(lane));

    const confirmed: Finding<C>[] = [];
    for (const candidate of candidates) {
      const answer = differing.get(candidate);
      const finding = answer && (await this.#confirm(candidate, answer));
      if (finding) confirmed.push(finding);
    }
    return confirmed.filter(({ candidate, signature }) => {
      const likeness = this.#calibrate(candidate.echo, this.#controls);
      const byChance = this.#prober.flickers.some((flicker) => likeness.alike(flicker, signature));
      if (byChance) this.skipped.push({ url: candidate.url, reason: 'not-reproducible' });
      return !byChance;
    });
  }

  /** The candidate's answer, if it differs from the references. */
  async #screen(candidate: C): Promise<Answer | undefined> {
    const [control] = this.#controls;
    const answer = await this.#askCandidate(candidate, 'candidate');
    if (!answer || isDeepStrictEqual(answer.signature, control.signature)) return undefined;
    const likeness = this.#calibrate(candidate.echo, this.#controls);
    return standsOut(likeness, answer, [...this.#baselines, control]) ? answer : undefined;
  }

  async #confirm(candidate: C, answer: Answer): Promise<Finding<C> | undefined> {
    // Fresh references, so that a host which has changed since the calibration is not taken for a finding.
    const baselines = await this.#askBaseline();
    const control = await this.#askControl(candidate);
    const controls = [...this.#controls, control];
    const likeness = this.#calibrate(candidate.echo, controls, [...this.#baselines, ...baselines]);
    if (!standsOut(likeness, answer, [...baselines, control])) return undefined;
    if (!(await this.#leadsToPage(candidate, answer))) return undefined;
    const replay = await this.#replay(candidate, answer, controls);
    if (!replay) return undefined;
    const [baseline] = baselines;
    const legs: [Leg['role'], Answer][] = [
      baseline ? ['baseline', baseline] : ['control', this.#controls[0]],
      ['control', control],
      ['candidate', answer],
      ['replay', replay],
    ];
    const { response, signature } = answer;
    return { candidate, observation: observe(likeness, legs, answer, control), response, signature };
  }

  /** False where the answer, or the end of its redirects, is only the host's way of saying that nothing is there. */
  async #leadsToPage(candidate: C, answer: Answer): Promise<boolean> {
    const end = await this.#prober.follow(answer, this.#purpose('redirect'));
    if ('reason' in end) return this.#giveUp(candidate, end);
    if (end !== answer && isGone(end.leg.status)) return false;
    const outage = end.response.bytes.length ? outageIn(new Page(end.response)) : undefined;
    if (outage) return this.#giveUp(candidate, { reason: 'failed', detail: outage });

    const address = this.#trial.lookalike?.(candidate);
    if (!address) return true;
    const lookalike = await this.#prober.ask(address, this.#purpose('control'));
    if ('reason' in lookalike) return lookalike.reason === 'robots' || this.#giveUp(candidate, lookalike);
    const followed = await this.#prober.follow(lookalike, this.#purpose('redirect'));
    // A host that corrects spellings may send the lookalike to the candidate itself.
    const control = 'reason' in followed || followed.leg.url === candidate.url ? lookalike : followed;
    const echo = end === answer ? candidate.echo : `${candidate.echo} ${pathOf(end)}`;
    const likeness = new Likeness(echo, [signatures(this.#controls)]);
    if (!standsOut(likeness, end, [control])) return false;
    if (end.leg.redirectsTo || !this.#trial.isMissingPage?.(likeness, end.signature, control.signature)) return true;
    this.skipped.push({ url: candidate.url, reason: 'missing-page' });
    return false;
  }

  /** The last replay, if every one is like the first answer. */
  async #replay(candidate: C, answer: Answer, controls: Answer[]): Promise<Answer | undefined> {
    const replays: Answer[] = [];
    while (replays.length < REPLAYS) {
      const replay = await this.#askCandidate(candidate, 'replay');
      if (this.unanswered.has(candidate)) return undefined;
      if (replay) replays.push(replay);
      const likeness = new Likeness(candidate.echo, [controls, [answer, ...replays]].map(signatures));
      if (replay && likeness.alike(answer.signature, replay.signature)) continue;
      this.skipped.push({ url: candidate.url, reason: 'not-reproducible' });
      this.#prober.noteFlickers([answer]);
      return undefined;
    }
    return replays.at(-1);
  }

  async #askCandidate(candidate: C, role: Leg['role']): Promise<Answer | undefined> {
    const answer = await this.#prober.ask(candidate.url, this.#purpose(role));
    const why =
      'reason' in answer ? answer : (this.#refusalIn(answer) ?? this.#trial.dismiss(answer, this.#controls[0]));
    if (why && why !== 'absent') this.#giveUp(candidate, why);
    return why || 'reason' in answer ? undefined : answer;
  }

  /** A refusal shows only that a folder exists, and only where the host does not refuse the missing ones too. */
  #refusalIn({ leg: { status } }: Answer): Unusable | undefined {
    const tellsNothing = this.#trial.kind === 'parameters' || isRefusal(this.#controls[0].leg.status);
    return isRefusal(status) && tellsNothing ? { reason: 'denied', detail: `It answers ${status}.` } : undefined;
  }

  #giveUp(candidate: C, why: Unusable): false {
    this.skipped.push({ url: candidate.url, ...why });
    this.unanswered.add(candidate);
    return false;
  }

  async #askBaseline(): Promise<Answer[]> {
    const { baseline } = this.#trial;
    if (!baseline) return [];
    const answer = await this.#askReference(baseline, 'baseline');
    const { status } = answer.leg;
    if (status >= 400) {
      throw new Uncalibrated({ reason: isRefusal(status) ? 'denied' : 'failed', detail: `It now answers ${status}.` });
    }
    return [answer];
  }

  #askControl(candidate?: C): Promise<Answer> {
    return this.#askReference(this.#trial.control(candidate), 'control');
  }

  async #askReference(url: string, role: Leg['role']): Promise<Answer> {
    const answer = await this.#prober.ask(url, this.#purpose(role));
    if ('reason' in answer) throw new Uncalibrated(answer);
    if (answer.response.cut) throw new Uncalibrated({ reason: 'max-parse-bytes' });
    const { status } = answer.leg;
    if (status >= 500) throw new Uncalibrated({ reason: 'failed', detail: `The ${role} answers ${status}.` });
    return answer;
  }

  /** Throws unless the answers within each group are alike. */
  #calibrate(echo: string, ...groups: Answer[][]): Likeness {
    const twins = groups.map(signatures);
    const likeness = new Likeness(echo, twins);
    if (twins.every(([first, ...others]) => !first || likeness.alike(first, ...others))) return likeness;
    this.#prober.noteFlickers(groups.flat());
    throw new Uncalibrated({ reason: 'unstable' });
  }

  #purpose(role: string): string {
    return `${this.#trial.kind}: ${role}`;
  }
}
