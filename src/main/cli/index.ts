#!/usr/bin/env node
import { enableCompileCache } from 'node:module';

// Before anything else loads, so that every later start skips compiling it.
enableCompileCache();
void import('./program.ts').then(({ main }) => main());
