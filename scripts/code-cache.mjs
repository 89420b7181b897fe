// Runs the built CLI over the sample hosts, on loopback, and has it keep the code that this compiles.
import { spawnSync } from 'node:child_process';

// The cache only adds speed, so the samples' findings do not matter here. The tests check them.
spawnSync(process.execPath, ['out/main/cli.js', 'investigate', '--samples'], {
  stdio: 'ignore',
  env: { ...process.env, LEADLINE_WRITE_CODE_CACHE: '1' },
});
