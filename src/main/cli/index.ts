#!/usr/bin/env node
import { enableCompileCache } from 'node:module';
import { makeRoomForLookups } from '../authority/thread-pool.ts';

makeRoomForLookups();
// Before anything else loads, so that every later start skips compiling it.
enableCompileCache();
void import('./program.ts').then(({ main }) => main());
