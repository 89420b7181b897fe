import { type Token, Tokenizer } from 'parse5';

const SPACE = 0x20;
const AMPERSAND = 0x26;
const LESS_THAN = 0x3c;
/** Everything that can end a name is this or lower. */
const GREATER_THAN = 0x3e;

/** Characters that a state only copies. Line ends and NUL are left to parse5, which rewrites them. */
const TEXT = /[^<&\r\0]*/y;
const DOUBLE_QUOTED = /[^"&\r\0]*/y;
const NAME = /[a-z\d-]*/y;

/**
 * parse5's tokenizer, taking a run of ordinary characters in one stride and not one call each. Every decision is still
 * parse5's, and a test holds the two to the same tree. It needs the whole text at once, and keeps no line numbers.
 */
export class StridingTokenizer extends Tokenizer {
  protected override _stateData(cp: number): void {
    super._stateData(cp);
    this.#strideText(cp);
  }

  protected override _stateRawtext(cp: number): void {
    super._stateRawtext(cp);
    this.#strideText(cp);
  }

  protected override _stateScriptData(cp: number): void {
    super._stateScriptData(cp);
    this.#strideText(cp);
  }

  protected override _stateAttributeValueDoubleQuoted(cp: number): void {
    const { state } = this;
    super._stateAttributeValueDoubleQuoted(cp);
    if (cp >= SPACE && this.state === state) this._flushRun(this.#stride(DOUBLE_QUOTED));
  }

  protected override _stateTagName(cp: number): void {
    super._stateTagName(cp);
    if (cp > GREATER_THAN) (this.currentToken as Token.TagToken).tagName += this.#stride(NAME);
  }

  protected override _stateAttributeName(cp: number): void {
    super._stateAttributeName(cp);
    if (cp > GREATER_THAN) this.currentAttr.name += this.#stride(NAME);
  }

  // Only after a visible character: the tree builder treats white space on its own differently.
  #strideText(cp: number): void {
    if (cp > SPACE && cp !== LESS_THAN && cp !== AMPERSAND) this._flushRun(this.#stride(TEXT));
  }

  #stride(run: RegExp): string {
    const { preprocessor } = this;
    const start = preprocessor.pos + 1;
    run.lastIndex = start;
    run.test(preprocessor.html);
    preprocessor.pos = run.lastIndex - 1;
    return preprocessor.html.slice(start, run.lastIndex);
  }
}
