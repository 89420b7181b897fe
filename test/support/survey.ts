import { survey } from '../../src/main/survey/survey.ts';
import { html, serve } from './site.ts';

export const linksTo = (...hrefs) => hrefs.map((href) => `<a href="${href}">link</a>`).join('\n');
export const page = (body, status = 200) => html(`<!doctype html><title>Page</title>${body}`, status);

export const permissionFor = (origin) => ({
  host: new URL(origin).host,
  phases: ['directories', 'parameters'],
  requests: 100_000,
  via: 'command line',
  at: '2026-01-01T00:00:00.000Z',
});

/** Serves `site` (see `serve`) and surveys `path` on it, unpaced and with permission. Addresses lose their origin. */
export async function surveyed(site, { path = '/', delay, limits, ...options } = {}) {
  const server = await serve(site, { delay });
  const permission = permissionFor(server.origin);
  const whole = await survey(server.origin + path, { permission, ...options, limits: { rps: 0, ...limits } });
  const result = JSON.parse(JSON.stringify(whole).replaceAll(server.origin, ''));
  return {
    ...result,
    server,
    json: JSON.stringify(whole),
    paths: result.endpoints.map(({ url }) => url),
    directories: result.endpoints.filter(({ via }) => via === 'directory').map(({ url }) => url),
    honoured: result.parameters.map(({ url, name }) => `${url} ${name}`),
    skips: result.skipped.map(({ url, reason }) => `${url} ${reason}`),
  };
}
