import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire, enableCompileCache } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';

// Node's own compile cache is written before a file runs, so it lacks every function that is first called later.
// This one is written after the build has run the samples, which spares a short job a tenth of its time.

const BUILT = import.meta.dirname;
const CACHE = join(BUILT, 'code-cache', `${process.version}-${process.platform}-${process.arch}`);
const training = process.env.LEADLINE_WRITE_CODE_CACHE === '1';

const nodeRequire = createRequire(join(BUILT, 'cli.js'));
const loaded = new Map<string, { script: Script; exports: unknown }>();

function compile(file: string): Script {
  const source = `(function (exports, require, __filename, __dirname) {${readFileSync(file, 'utf8')}\n})`;
  const cachedData = training ? undefined : readFileSync(join(CACHE, basename(file)));
  return new Script(source, { filename: file, cachedData });
}

function load(file: string): unknown {
  const known = loaded.get(file);
  if (known) return known.exports;
  const [script, exports, folder] = [compile(file), {}, dirname(file)];
  loaded.set(file, { script, exports });
  const require = (id: string): unknown => (id.startsWith('.') ? load(join(folder, id)) : nodeRequire(id));
  script.runInThisContext()(exports, require, file, folder);
  return exports;
}

function save(entry: string): void {
  const chunks = readdirSync(join(BUILT, 'chunks')).map((name) => join(BUILT, 'chunks', name));
  mkdirSync(CACHE, { recursive: true });
  for (const file of [entry, ...chunks.filter((chunk) => chunk.endsWith('.js'))]) {
    writeFileSync(join(CACHE, basename(file)), (loaded.get(file)?.script ?? compile(file)).createCachedData());
  }
}

/** An entry of the build. Under another Node than the build's, it gets Node's own cache. */
export function loadBuilt(name: string): unknown {
  const entry = join(BUILT, name);
  if (training) process.once('exit', () => save(entry));
  if (training || existsSync(CACHE)) return load(entry);
  enableCompileCache();
  return nodeRequire(entry);
}
