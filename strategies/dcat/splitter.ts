const STRUCTURE = /["{}[\]]/g;
const STRING_END = /["\\]/g;
const KEY = 'dataset';

/**
 * Cuts the records out of a catalogue piece by piece, since the file can be far larger than any one of them. They are
 * the objects in the root's `dataset` array, or in the root itself when that is an array.
 */
export class RecordSplitter {
  /** Whether the list of records has opened. */
  found = false;
  /** Whether it has closed. A file that ends before that was cut off. */
  complete = false;
  #depth = 0;
  #listDepth = Number.POSITIVE_INFINITY;
  #inString = false;
  #escaped = false;
  /** The start of the latest string: before an array, that is its key. */
  #string = '';
  #record = '';

  /** Gives the source of each record that this piece completes. */
  read(text: string): string[] {
    const records: string[] = [];
    let start = 0;
    let at = 0;
    while (at < text.length && !this.complete) {
      if (this.#inString) {
        at = this.#readString(text, at);
        continue;
      }
      STRUCTURE.lastIndex = at;
      if (!STRUCTURE.test(text)) break;
      at = STRUCTURE.lastIndex;
      const mark = text[at - 1];
      if (mark === '"') {
        this.#inString = true;
        this.#string = '';
      } else if (mark === '{' || mark === '[') {
        if (this.#depth === this.#listDepth) start = at - 1;
        this.#open(mark);
      } else if (--this.#depth === this.#listDepth) {
        records.push(this.#record + text.slice(start, at));
        this.#record = '';
      } else if (this.found && this.#depth < this.#listDepth) {
        this.complete = true;
      }
    }
    if (this.#depth > this.#listDepth) this.#record += text.slice(start);
    return records;
  }

  #open(mark: string): void {
    this.#depth++;
    if (this.found || mark !== '[') return;
    this.found = this.#depth === 1 || (this.#depth === 2 && this.#string === KEY);
    if (this.found) this.#listDepth = this.#depth;
  }

  #readString(text: string, from: number): number {
    STRING_END.lastIndex = this.#escaped ? from + 1 : from;
    const ended = STRING_END.test(text);
    const to = ended ? STRING_END.lastIndex - 1 : text.length;
    if (!this.found && this.#string.length <= KEY.length) this.#string += text.slice(from, to);
    this.#escaped = text[to] === '\\';
    this.#inString = text[to] !== '"';
    return to + 1;
  }
}
