import { SAXParser } from 'sax';

export interface XmlHandlers {
  /** The root is at depth 1. `name` is in lower case, with its prefix. Return true to be given the element's text. */
  open(depth: number, name: string, attributes: Record<string, string>): boolean;
  /** The text is as written, and empty for an element that has children. */
  close(depth: number, text: string): void;
}

export const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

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
    let depth = 0;
    let wanted = false;
    let text = '';
    parser.onopentag = ({ name, attributes }) => {
      if (++depth === 1) this.root ??= localName(name);
      wanted = handlers.open(depth, name, attributes);
      text = '';
    };
    parser.ontext = parser.oncdata = (part) => {
      if (wanted && text.length < MAX_TEXT) text += part;
    };
    parser.onclosetag = () => {
      handlers.close(depth--, text);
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
