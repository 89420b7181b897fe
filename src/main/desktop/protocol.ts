import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { protocol } from 'electron';

const SCHEME = 'leadline';
export const APP_ORIGIN = `${SCHEME}://app`;

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ');

/** The page and its assets. Nothing else has a name here, so no path can climb out of the folder. */
const SERVED = /^\/(?:index\.html|assets\/\w[\w.-]*)$/;

/** Must run before the app is ready. */
export function declareScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

export function serveRenderer(folder: string): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const { pathname } = new URL(url);
    const type = TYPES[extname(pathname)];
    const body = type && SERVED.test(pathname) && (await readFile(join(folder, pathname)).catch(() => undefined));
    if (!body) return new Response(null, { status: 404 });
    return new Response(body, {
      headers: { 'content-type': type, 'content-security-policy': POLICY, 'x-content-type-options': 'nosniff' },
    });
  });
}
