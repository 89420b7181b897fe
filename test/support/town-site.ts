import { hash } from 'node:crypto';
import { html, pdf, times } from './site.ts';

const page = (title, body) => html(`<title>${title}</title><main><h1>${title}</h1>${body}</main>`);

/** A front page that links a page of agendas and one of budgets. With `filesAt`, the agendas are on that origin. */
export function townSite() {
  const site = {
    meetings: 8,
    filesAt: '',
    answer: ({ path }) => {
      if (path === '/') return page('Town', '<a href="/meetings">Agendas and minutes</a> <a href="/budget">Budget</a>');
      if (path === '/meetings') return page('Agendas', `<ul>${times(site.meetings, agenda).join('')}</ul>`);
      if (path === '/budget') return page('Budget', `<ul>${times(5, budget).join('')}</ul>`);
      if (path.endsWith('.pdf')) return pdf(hash('sha256', path));
    },
  };
  const agenda = (n) => `<li><a href="${site.filesAt}/agenda-${n}.pdf">Agenda, March ${n + 1}, 2025</a>`;
  const budget = (n) => `<li><a href="/budget-${n}.pdf">Adopted budget ${2020 + n}</a>`;
  return site;
}
