import { html, json, pdf, times } from '#test/site';

const TREE = {
  1: { files: 1, folders: { 20: 'Town Council', 30: 'Finance' } },
  20: { files: 0, folders: { 21: 'Minutes' } },
  21: { files: 130, folders: {} },
  30: { files: 4, folders: {} },
};

const file = (folder, n) => ({
  ID: folder * 1000 + n,
  DisplayName: n ? `Paper ${n}` : 'March 5, 2024',
  URL: `/DocumentCenter/View/${folder * 1000 + n}/Paper-${n}`,
  LastModifiedDateString: 'Apr 02, 2024',
});

/** 135 files in four folders. `cap` is a page size of the server's own. */
export const documentCenter =
  ({ tree = TREE, token, cap = 1000 } = {}) =>
  ({ path, method, body, headers }) => {
    const asked = path.toLowerCase().replace(/^\/admin/, '');
    if (asked === '/antiforgery') return token && json({ token });
    if (asked.startsWith('/documentcenter/view/')) return pdf(path.split('/')[3]);
    if (/^\/documentcenter(\/index\/\d+)?\/?$/.test(asked)) {
      return html(
        `<title>Document Center</title><div id="app"></div><script>window.folderId = "${/\d+/.exec(asked)?.[0] ?? ''}";</script>`,
      );
    }
    if (method !== 'POST') return undefined;
    if (token && headers.requestverificationtoken !== token) return html('<title>Town</title>');
    const { value, folderId, pageNumber, rowsPerPage } = JSON.parse(body);
    if (asked.endsWith('/_ajaxloadingreact')) {
      const folder = ([Value, Text]) => ({ Value, Text, LoadOnDemand: Object.keys(tree[Value].folders).length > 0 });
      return json({ Data: Object.entries(tree[value].folders).map(folder) });
    }
    const size = Math.min(rowsPerPage, cap);
    const all = times(tree[folderId].files, (n) => file(folderId, n));
    return json({ Documents: all.length ? all.slice((pageNumber - 1) * size, pageNumber * size) : null });
  };

export { robots } from '../civicplus-agendas/imitation.ts';

export const examples = [
  { site: documentCenter, seeds: ['/DocumentCenter', '/DocumentCenter/View/30001/Paper-1'], count: 135 },
  { site: documentCenter, seeds: ['/DocumentCenter/Index/20'], count: 130 },
];

export const sized = (size) => {
  const ids = times(size / 50, (n) => n + 2);
  const folders = Object.fromEntries(ids.map((id) => [id, `Folder ${id}`]));
  const tree = { 1: { files: 0, folders }, ...Object.fromEntries(ids.map((id) => [id, { files: 49, folders: {} }])) };
  return { site: documentCenter({ tree }), seed: '/DocumentCenter' };
};
