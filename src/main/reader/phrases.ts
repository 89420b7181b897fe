import type { MeetingStatus, RecordKind } from '../../shared/model/address.ts';
import { chiefDocumentKind, kindsIn, meetingStatusIn, namesMeeting, subjectOf } from '../page/words.ts';
import { bodyNamesIn } from './body-names.ts';
import { NEVER, type When } from './written-days.ts';

/** What a text's words say, whatever its numbers. Each part is read when it is first asked for. */
export class Wording {
  /** With each number as 0. */
  readonly text: string;
  #subject?: string;
  #kinds?: RecordKind[];
  #bodies?: string[];
  #namesMeeting?: boolean;
  #status?: MeetingStatus | null;

  constructor(text: string) {
    this.text = text;
  }

  get subject(): string {
    return (this.#subject ??= subjectOf(this.text));
  }

  get kinds(): RecordKind[] {
    return (this.#kinds ??= kindsIn(this.text));
  }

  get kind(): RecordKind | undefined {
    return chiefDocumentKind(this.kinds);
  }

  get bodies(): string[] {
    return (this.#bodies ??= bodyNamesIn(this.text));
  }

  get namesMeeting(): boolean {
    return (this.#namesMeeting ??= namesMeeting(this.text));
  }

  get status(): MeetingStatus | undefined {
    if (this.#status === undefined) this.#status = meetingStatusIn(this.text) ?? null;
    return this.#status ?? undefined;
  }
}

/** A text of a page, with what it says. */
export interface Phrase {
  text: string;
  when: When;
  words: Wording;
}

export const NO_PHRASE: Phrase = { text: '', when: NEVER, words: new Wording('') };

/** Reads each distinct text once. The rows of a list differ mostly in their numbers, so they share one `Wording`. */
export function phraseReader(whenOf: (text: string) => When): (text: string) => Phrase {
  const phrases = new Map([['', NO_PHRASE]]);
  const wordings = new Map<string, Wording>();
  return (text) => {
    const known = phrases.get(text);
    if (known) return known;
    const pattern = text.replace(/\d+/g, '0');
    const words = wordings.get(pattern) ?? new Wording(pattern);
    const phrase = { text, when: whenOf(text), words };
    wordings.set(pattern, words);
    phrases.set(text, phrase);
    return phrase;
  };
}
