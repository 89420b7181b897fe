import { hash } from 'node:crypto';
import { agendaCenter } from '../../strategies/civicplus-agendas/imitation.ts';
import { html, pdf } from './site.ts';
import { townSite } from './town-site.ts';

/** A `townSite` whose page of boards links an Agenda Center. `instead` holds answers that replace the usual ones. */
export function portalTown() {
  const [town, portal] = [townSite(), agendaCenter()];
  const site = {
    instead: () => undefined,
    answer: (request) => {
      const other = site.instead(request);
      if (other) return other;
      if (request.path === '/') return html(`${town.answer(request).body}<a href="/boards">Boards</a>`);
      if (request.path === '/boards')
        return html('<title>Boards</title><main><a href="/AgendaCenter">Agendas</a></main>');
      if (request.path.includes('/ViewFile/')) return pdf(hash('sha256', request.url.href));
      return town.answer(request) ?? portal(request);
    },
  };
  return site;
}
