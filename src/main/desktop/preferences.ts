import { readFileSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import type * as z from 'zod';

/** A small JSON file in the app's own folder. One that is missing or unreadable gives the schema's defaults. */
export class Preference<T> {
  readonly #path: string;
  #value: T;
  #writing: Promise<unknown> = Promise.resolve();

  constructor(name: string, schema: z.ZodType<T>) {
    this.#path = join(app.getPath('userData'), `${name}.json`);
    try {
      this.#value = schema.parse(JSON.parse(readFileSync(this.#path, 'utf8')));
    } catch {
      this.#value = schema.parse({});
    }
  }

  get value(): T {
    return this.#value;
  }

  save(value: T): Promise<void> {
    this.#value = value;
    const written = this.#writing.then(async () => {
      await mkdir(dirname(this.#path), { recursive: true });
      await writeFile(`${this.#path}.new`, JSON.stringify(value, null, 2));
      await rename(`${this.#path}.new`, this.#path);
    });
    this.#writing = written.catch(() => {});
    return written;
  }

  /** Resolves once nothing is left to write. */
  get saved(): Promise<unknown> {
    return this.#writing;
  }
}
