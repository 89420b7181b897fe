import { hash } from 'node:crypto';
import { html, pdf } from './site.ts';

const CDN = 'https://files.cdn.example';
const BODIES = ['City Council', 'Planning Commission'];

/** A page of agendas and minutes with none from 2023, whose last minutes are on another host. */
export function meetingsSite({ offsite = CDN } = {}) {
  const site = {
    days: ['2025-03-04', '2025-02-04', '2024-06-11', '2022-09-13', '2021-01-12'],
    /** Days that have moved, by the day that their files are named for. */
    moved: {},
    answer: ({ path }) => (path === '/' ? html(page()) : path.endsWith('.pdf') ? pdf(hash('sha256', path)) : undefined),
  };
  const row = (body, day, at) => {
    const file = (kind) => `/files/${body.split(' ')[0].toLowerCase()}-${day.replaceAll('-', 'x')}-${kind}.pdf`;
    const minutes = (at === site.days.length - 1 ? offsite : '') + file('minutes');
    return `<tr><td>${site.moved[day] ?? day}<td><a href="${file('agenda')}">Agenda</a><td><a href="${minutes}">Minutes</a>`;
  };
  const page = () =>
    `<title>Agendas and minutes</title><main><h1>Agendas and minutes</h1>${BODIES.map(
      (body) => `<h2>${body}</h2><table>${site.days.map((day, at) => row(body, day, at)).join('')}</table>`,
    ).join('')}</main>`;
  return site;
}
