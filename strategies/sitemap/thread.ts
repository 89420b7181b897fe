import { serveReaders } from '#kit/piece-reader';
import { SitemapReader } from './reader.ts';

serveReaders(() => new SitemapReader());
