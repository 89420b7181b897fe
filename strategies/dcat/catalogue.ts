import * as z from 'zod';
import { type Address, type Harvest, onOrigin, optional, readDate } from '#kit';
import { RecordSplitter } from './splitter.ts';

const Dataset = z.lazy(() => {
  const text = optional(z.string());
  const links = { accessURL: text, downloadURL: text };
  return z.object({
    title: text,
    modified: text,
    issued: text,
    accessLevel: text,
    landingPage: text,
    ...links,
    distribution: optional(z.array(optional(z.object(links)))),
  });
});
type Dataset = z.infer<typeof Dataset>;

function parse(source: string): Dataset | undefined {
  try {
    return Dataset.parse(JSON.parse(source));
  } catch {
    return undefined;
  }
}

/** Reads one catalogue piece by piece, and gives each data set one address. */
export class Catalogue {
  readonly splitter = new RecordSplitter();
  first: Dataset | undefined;
  readonly #home: URL;
  readonly #taken = new Set<string>();
  #withoutAddress = 0;
  #unreadable = 0;

  constructor(home: URL) {
    this.#home = home;
  }

  read(text: string): Address[] {
    return this.splitter.read(text).flatMap((source) => {
      const dataset = parse(source);
      this.first ??= dataset;
      const url = dataset && this.#choose(dataset);
      if (url) return [{ url, title: dataset.title, date: readDate(dataset.modified) ?? readDate(dataset.issued) }];
      if (dataset) this.#withoutAddress++;
      else this.#unreadable++;
      return [];
    });
  }

  /** What is left to say once the file has ended. */
  finish(): Harvest {
    const message = `Data sets that name no address of their own were left out: ${this.#withoutAddress}.`;
    const warnings = this.#withoutAddress ? [{ code: 'no-address', message }] : [];
    if (this.splitter.complete && !this.#unreadable) return { warnings };
    const fault = this.splitter.complete ? 'holds records that are not valid JSON' : 'is cut off before its end';
    return { warnings, incomplete: { reason: 'failed-branch', message: `${this.#home.pathname} ${fault}.` } };
  }

  // Many data sets can share one landing page, or have theirs on another host. Then a distribution says more.
  #choose(dataset: Dataset): string | undefined {
    const forms = [dataset, ...(dataset.distribution ?? [])];
    const hrefs = [
      dataset.landingPage,
      ...forms.map((form) => form?.accessURL),
      ...forms.map((form) => form?.downloadURL),
    ];
    let elsewhere: string | undefined;
    for (const href of hrefs) {
      const url = href && /^\s*(?:https?:|\/)/i.test(href) ? URL.parse(href, this.#home.href) : null;
      if (!url) continue;
      url.hash = '';
      const local = onOrigin(url, this.#home)?.href;
      if (!local) elsewhere ??= url.href;
      if (!local || this.#taken.has(local)) continue;
      this.#taken.add(local);
      return url.href;
    }
    return elsewhere;
  }
}
