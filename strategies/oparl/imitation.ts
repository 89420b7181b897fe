import { json, pdf, times } from '#test/site';

export const API = '/rim1/oparl/v1.1';

/** Each body has meetings with two files each, and 12 papers with one, of which the last is deleted. */
export const oparlApi =
  ({ bodies = 1, meetings = 25 } = {}) =>
  ({ path, query, url }) => {
    const at = (tail) => `${url.origin}${API}/${tail}`;
    const entity = (type, tail, fields) => ({ id: at(tail), type: `https://schema.oparl.org/1.1/${type}`, ...fields });
    const file = (id) =>
      entity('File', `file/${id}`, { name: 'Anlage', accessUrl: `${url.origin}/files/${id}.pdf`, size: 9 });
    const body = (n) =>
      entity('Body', `body/${n}`, {
        system: at('system'),
        meeting: at(`body/${n}/meeting`),
        paper: at(`body/${n}/paper`),
      });
    const meeting = (b, n) =>
      entity('Meeting', `meeting/${b}-${n}`, {
        name: 'Rat',
        start: `${2000 + n}-04-05T17:00:00+02:00`,
        organization: [at(`organization/${b}`)],
        invitation: file(`m${b}-${n}`),
        agendaItem: [entity('AgendaItem', `item/${n}`, { auxiliaryFile: [file(`i${b}-${n}`)] })],
      });
    const paper = (b, n) =>
      entity('Paper', `paper/${b}-${n}`, {
        body: at(`body/${b}`),
        deleted: n === 11,
        mainFile: n ? file(`p${b}-${n}`) : at(`file/p${b}-0`),
      });
    const list = (all) => {
      const rows = query.has('created_since') ? all.slice(-2) : all;
      const page = Number(query.get('page') ?? 1);
      const next = rows.length > page * 10 ? `${url.origin}${path}?page=${page + 1}` : undefined;
      return {
        data: rows.slice(page * 10 - 10, page * 10),
        pagination: { totalElements: rows.length },
        links: { next },
      };
    };
    if (path.startsWith('/files/')) return pdf(path);
    const [kind, id, below] = path.slice(API.length + 1).split('/');
    const answers = {
      system: () => entity('System', 'system', { body: at('body') }),
      body: () => {
        if (below)
          return list(below === 'meeting' ? times(meetings, (n) => meeting(id, n)) : times(12, (n) => paper(id, n)));
        return id ? body(id) : list(times(bodies, (n) => body(n + 1)));
      },
      organization: () => entity('Organization', `organization/${id}`, { body: at(`body/${id}`) }),
      meeting: () => meeting(...id.split('-').map(Number)),
      file: () => file(id),
    };
    return path.startsWith(API) && answers[kind] ? json(answers[kind]()) : undefined;
  };

export const examples = [
  {
    site: oparlApi,
    seeds: ['system', 'body', 'body/1', 'body/1/meeting?created_since=2023', 'body/1/paper?page=2', 'meeting/1-3'].map(
      (tail) => `${API}/${tail}`,
    ),
    count: 61,
  },
  { site: () => oparlApi({ bodies: 2 }), seeds: [`${API}/system`], count: 122 },
];

export const sized = (size) => ({ site: oparlApi({ meetings: size / 2 }), seed: `${API}/system` });
