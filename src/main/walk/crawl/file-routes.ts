import { routeOf } from './patterns.ts';

/** One file among a route's pages may be a slip. So many, with no page among them, show what the route is for. */
const FILES_THAT_PROVE = 3;

/** Learns which addresses give files, though they do not look it: the links that share a document's route are too. */
export class FileRoutes {
  readonly #files = new Set<string>();
  readonly #answers = new Map<string, { files: number; pages: number }>();

  note(url: string, gave: 'file' | 'page'): void {
    if (gave === 'file') this.#files.add(url);
    const route = routeOf(url);
    if (!route) return;
    const answers = this.#answers.get(route) ?? { files: 0, pages: 0 };
    answers[`${gave}s`]++;
    this.#answers.set(route, answers);
  }

  givesFile(url: string): boolean {
    if (!this.#files.size) return false;
    const { files = 0, pages = 0 } = this.#answers.get(routeOf(url) ?? '') ?? {};
    return this.#files.has(url) || (files >= FILES_THAT_PROVE && !pages);
  }
}
