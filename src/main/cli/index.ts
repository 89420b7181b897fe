#!/usr/bin/env node
import { loadBuilt } from './code-cache.ts';

const { main } = loadBuilt('program.js') as typeof import('./program.ts');
void main();
