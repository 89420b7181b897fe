// Runs each benchmark of the built app in turn.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const BENCHMARKS = [
  'lists',
  'runs',
  'changes --sources 100',
  'changes',
  'coverage',
  'search',
  'fetch',
  'sources',
  'survey',
  'window',
];

for (const benchmark of BENCHMARKS) {
  const [name, ...options] = benchmark.split(' ');
  console.log(`\n${benchmark}`);
  execFileSync(process.execPath, [join(import.meta.dirname, `${name}.ts`), ...options], { stdio: 'inherit' });
}
