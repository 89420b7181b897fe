import { html, json, plain, times } from '#test/site';

const CATEGORIES = [
  { catId: 'board', name: 'Planning Board', parentId: null },
  { catId: 'agendas', name: 'Agendas', parentId: 'board' },
];

const file = (n) => ({
  fileTitle: `March ${(n % 28) + 1}, 2026`,
  fileName: `scan${n}.pdf`,
  dispDate: '1974-01-23',
  tags: [{ eItemId: 'unknown' }, { eItemId: 'agendas' }],
  fileUrl: `/api/blob/viewBlob?rf=t&i=f${n}`,
});

/** A library of so many files, and one more that is hidden. */
export const munibit =
  (count = 6, categories = CATEGORIES) =>
  ({ path, query }) => {
    if (path === '/agendasandminutes')
      return html(`<title>Agendas</title><script>import('/api/public/mwjsResources?tn=town&et=1&xtg=')</script>`);
    if (path === '/api/blob/viewBlob') return html(`<title>Viewer</title><p>File ${query.get('i')}`);
    if (path !== '/api/public/mwjsResources') return undefined;
    if (query.get('jd') !== 't') return plain('var mwjsMemberData={}');
    return json({ categories, files: [...times(count, file), { ...file(count), hidden: true }] });
  };

export const examples = [{ site: munibit, seeds: ['/agendasandminutes'], count: 6 }];

export const sized = (size) => ({ site: munibit(size), seed: '/agendasandminutes' });
