import { ensureSystemPackages, testPrograms } from './system-packages.mjs';

ensureSystemPackages(testPrograms);
