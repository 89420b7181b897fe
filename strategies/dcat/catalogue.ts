import * as z from 'zod';
import { type Address, type Harvest, JsonRecords, onOrigin, optional, readDate } from '#kit';

const Dataset = z.lazy(() => {
  const text = optional(z.string());
  const links = { accessURL: text, downloadURL: text };
  return z.object({
    title: text,
    modified: text,
    issued: text,
    accessLevel: text,
    identifier: text,
    publisher: optional(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)])),
    landingPage: text,
    ...links,
    distribution: optional(z.array(optional(z.object(links)))),
  });
});
type Dataset = z.infer<typeof Dataset>;

const describe = ({ title, issued, modified, publisher }: Dataset): Omit<Address, 'url'> => ({
  title,
  date: readDate(issued),
  modified: readDate(modified),
  body: publisher || undefined,
  kind: 'dataset',
});

/** Reads one file of a catalogue piece by piece, and gives each data set one address. */
export class Catalogue {
  first: Dataset | undefined;
  count = 0;
  readonly #records = new JsonRecords('dataset');
  readonly #home: URL;
  readonly #taken: Set<string>;
  #withoutAddress = 0;

  /** `before` is the page before this one. */
  constructor(home: URL, before?: Catalogue) {
    this.#home = home;
    this.#taken = before ? before.#taken : new Set();
  }

  get complete(): boolean {
    return this.#records.complete;
  }

  read(text: string): Required<Pick<Harvest, 'addresses' | 'files'>> {
    const [addresses, files]: [Address[], Address[]] = [[], []];
    for (const record of this.#records.read(text)) {
      const dataset = Dataset.safeParse(record).data ?? {};
      this.first ??= dataset;
      this.count++;
      const url = this.#choose(dataset);
      const isFile = [dataset, ...(dataset.distribution ?? [])].some((form) => form?.downloadURL === url);
      if (url) (isFile && !onOrigin(new URL(url), this.#home) ? files : addresses).push({ url, ...describe(dataset) });
      else this.#withoutAddress++;
    }
    return { addresses, files };
  }

  /** What is left to say once the file has ended. */
  finish(): Harvest {
    const message = `Data sets that name no address of their own were left out: ${this.#withoutAddress}.`;
    const warnings = this.#withoutAddress ? [{ code: 'no-address' as const, message }] : [];
    if (this.complete) return { warnings };
    const fault = `${this.#home.pathname} is cut off before its end, or is not valid JSON.`;
    return { warnings, incomplete: { reason: 'failed-branch', message: fault } };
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
