import { SAXParser } from 'sax';

export interface XmlHandlers {
  /** `path` holds the local names, in lower case, from the root to this element. Return true to be given its text. */
  open(path: readonly string[], name: string, attributes: Record<string, string>): boolean;
  close(path: readonly string[], trimmed: string, rawText: string): void;
}

const MAX_DEPTH = 64;
const MAX_TEXT = 64 * 1024;

/**
 * A lenient, streaming XML reader: a bare `&` or a cut-off end loses nothing that came before. It reads no DTD, so it
 * expands no entity but XML's own five, and `&copy=1` stays as written.
 */
export class XmlStream {
  /** The root's local name, once it has opened. */
  root: string | undefined;
  readonly #parser = new SAXParser(false, {
    lowercase: true,
    strictEntities: true,
    noscript: true,
    position: false,
    maxTagDepth: MAX_DEPTH,
  });

  constructor(handlers: XmlHandlers) {
    const parser = this.#parser;
    const path: string[] = [];
    let wanted = false;
    let text = '';
    parser.onopentag = ({ name, attributes }) => {
      path.push(name.includes(':') ? name.slice(name.indexOf(':') + 1) : name);
      this.root ??= path[0];
      wanted = handlers.open(path, name, attributes);
      text = '';
    };
    parser.ontext = parser.oncdata = (part) => {
      if (wanted && text.length < MAX_TEXT) text += part;
    };
    parser.onclosetag = () => {
      handlers.close(path, text.trim(), text);
      path.pop();
      wanted = false;
      text = '';
    };
  }

  /** Whether the root has closed. A document that ends before that was cut off. */
  get complete(): boolean {
    return this.#parser.closedRoot;
  }

  /** Throws on XML that is nested or stretched beyond reason. */
  write(text: string): void {
    this.#parser.write(text);
  }
}
