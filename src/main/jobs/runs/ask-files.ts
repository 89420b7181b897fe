import type { Authority } from '../../authority/authority.ts';
import { Denied, isRequestError, type ResponseHead } from '../../authority/messages.ts';
import { MAX_HOPS } from '../../authority/requests.ts';
import { isHostsTrouble } from '../../authority/statuses.ts';
import { compareValidators } from '../../history/amendments.ts';
import type { FileAnswer, Validator } from '../../history/model.ts';
import { MOST_FILES_ASKED, type Question } from '../../history/questions.ts';

/** Their purpose in the ledger. */
export const FILE_CHECK = 'file-check';
/** After so many failures the host is left in peace. */
const MOST_FAILURES = 3;
const REPLACED_TOGETHER = 3;

/** A page that comes in a file's place, such as a sign-in, says nothing of the file. */
function answerIn({ status, headers }: ResponseHead): FileAnswer | null {
  if (status === 404 || status === 410) return 'gone';
  if (status !== 200 || /html/i.test(headers['content-type'] ?? '')) return null;
  const length = headers['content-encoding'] ? undefined : Number(headers['content-length']) || undefined;
  const { etag, date, 'last-modified': stamp } = headers;
  // A file that is made for each request is as new as its answer.
  return { etag: etag?.replace(/^W\//, ''), lastModified: stamp === date ? undefined : stamp, length };
}

/** What two answers in a row agree on. The rest changes with every request. */
const steadyPart = (first: Validator, second: Validator): Validator =>
  Object.fromEntries(Object.entries(first).filter(([name, value]) => second[name as keyof Validator] === value));

const isReplaced = ({ known }: Question, answer: FileAnswer | null): boolean =>
  !!known && !!answer && answer !== 'gone' && !!compareValidators(known, answer);

/** Asks one host after its files, and downloads none. */
class FileAsker {
  failures = 0;
  readonly #authority: Authority;
  #takesHead = true;

  constructor(authority: Authority) {
    this.#authority = authority;
  }

  async ask(question: Question): Promise<FileAnswer | null> {
    const answer = await this.#answerOf(question.url);
    if (!answer || answer === 'gone' || !isReplaced(question, answer)) return answer;
    const again = await this.#answerOf(question.url);
    return again && again !== 'gone' ? steadyPart(answer, again) : null;
  }

  /** Some servers refuse HEAD, or answer it with 404, so only a GET is believed about anything but a 200. */
  async #answerOf(url: string): Promise<FileAnswer | null> {
    const head = this.#takesHead ? await this.#headers(url, true) : undefined;
    if (head === null || head?.status === 200) return head && answerIn(head);
    const got = await this.#headers(url, false);
    if (got?.status === 200) this.#takesHead = false;
    return got && answerIn(got);
  }

  async #headers(address: string, head: boolean): Promise<ResponseHead | null> {
    try {
      for (let url = address, hops = 0; hops <= MAX_HOPS; hops++) {
        const reply = await this.#authority.open({ url, head, purpose: FILE_CHECK, once: true });
        reply.cancel();
        const refusesHead = head && reply.status === 501;
        if (isHostsTrouble(reply.status) && !refusesHead) break;
        if (!reply.location) return reply;
        url = reply.location;
      }
    } catch (error) {
      if (!isRequestError(error)) throw error;
      if (error instanceof Denied && (error.reason === 'robots' || error.reason === 'out-of-scope')) return null;
    }
    this.failures++;
    return null;
  }
}

/** What each file answers, by its address. It stops early where the host or a limit says so, and that makes no run a floor. */
export async function askAfterFiles(
  authority: Authority,
  questions: Question[],
): Promise<Record<string, FileAnswer | null>> {
  const asker = new FileAsker(authority);
  const answers: Record<string, FileAnswer | null> = {};
  let waiting = questions.toReversed();
  let left = MOST_FILES_ASKED;
  const replacedOn = new Map<Question['page'], number>();
  const mayAsk = (): boolean => asker.failures < MOST_FAILURES && !authority.stopped && authority.requestsLeft > 0;

  /** Where several files of one page were replaced, its others go next. */
  function noteReplaced({ page }: Question): void {
    const count = (replacedOn.get(page) ?? 0) + 1;
    replacedOn.set(page, count);
    if (count !== REPLACED_TOGETHER) return;
    waiting = [...waiting.filter((each) => each.page !== page), ...waiting.filter((each) => each.page === page)];
  }
  async function work(): Promise<void> {
    for (let question = waiting.pop(); question && left-- > 0 && mayAsk(); question = waiting.pop()) {
      const answer = await asker.ask(question);
      if (authority.stopped) return;
      answers[question.url] = answer;
      if (isReplaced(question, answer)) noteReplaced(question);
    }
  }
  await Promise.all(Array.from({ length: Math.min(authority.limits.concurrency, questions.length) }, work));
  // A few answers could not tell a deploy from a change.
  return authority.stopped ? {} : answers;
}
