import { html, json, pdf, times } from '#test/site';

const folder = (entryId, name) => ({ entryId, name, type: 0 });
const document = (entryId, name, isEdoc = true) => ({
  entryId,
  name,
  type: -2,
  isEdoc,
  data: [3, '4/22/2024 9:15 AM'],
});

const FOLDERS = {
  1: ['Records', [folder(10, 'Harbour Commission'), document(2, 'Charter')]],
  10: [
    'Harbour Commission',
    [folder(11, 'Minutes'), { entryId: 12, name: 'Rules', type: -1, shortcutTargetId: 2, isEdoc: true }],
  ],
  11: ['Minutes', [document(100, '2024-03-05', false), ...times(229, (n) => document(101 + n, `Sheet ${n}`))]],
};

/** 231 documents, one of them under two names. The listing wants the cookie that a page sets. */
export const webLink =
  ({ mount = '/WebLink/', folders = FOLDERS, cap = 500 } = {}) =>
  ({ path, query, body, headers }) => {
    const name = path.startsWith(mount) ? path.slice(mount.length).toLowerCase() : undefined;
    if (name === 'electronicfile.aspx') return pdf(query.get('docid'));
    if (/^(?:|browse\.aspx|docview\.aspx|0\/fol\/.*)$/.test(name)) {
      const shell =
        '<title>Records</title><a href="Search.aspx?dbid=0&repo=Town"></a><script src="app/dist/browse/main.js"></script>';
      return html(shell, 200, { 'set-cookie': 'WebLinkSession=1; path=/' });
    }
    if (name !== 'folderlistingservice.aspx/getfolderlisting2') return undefined;
    const { repoName, folderId, start, end } = JSON.parse(body);
    if (repoName !== 'Town' || !headers.cookie || !folders[folderId])
      return json({ data: { failed: true, errMsg: 'Entry not found. [9001]', totalEntries: 0, results: null } });
    const [title, entries, folderPath] = folders[folderId];
    const results = [...entries.slice(start, Math.min(end, start + cap)), null];
    return json({
      data: {
        name: title,
        path: folderPath,
        totalEntries: entries.length,
        colTypes: [{ name: 'PageCount' }, { name: 'LastModified' }],
        results,
      },
    });
  };

const ROWS = 25;

/** The same folders under version 9, which lists them as pages. */
export const webLink9 =
  (folders = FOLDERS) =>
  ({ path }) => {
    const styles = '<link rel="stylesheet" href="/Public/WebLinkStyles.css">';
    if (path.startsWith('/Public/0/edoc/')) return pdf(path);
    if (path === '/Public/Welcome.aspx') return html(`${styles}<p>Welcome`);
    const [, id, row] = /^\/Public\/0\/fol\/(\d+)\/Row(\d+)\.aspx$/.exec(path) ?? [];
    if (!folders[id]) return undefined;
    const entries = folders[id][1].filter(({ type }) => type !== -1);
    const link = ({ entryId, name, type }) =>
      `<tr><td><a class="DocumentBrowserNameLink" href="../../${type ? `edoc/${entryId}/${name}.pdf` : `fol/${entryId}/Row1.aspx`}">
        <span>${name}</span><span class="EntryRowIconText">[Icon]</span></a>`;
    const rows = entries.slice(row - 1, row - 1 + ROWS);
    return html(`${styles}<table class="DocumentBrowserDisplayTable">${rows.map(link).join('')}</table>
      <span class="PageableListTotal">${entries.length} Entries</span>`);
  };

export const examples = [
  {
    site: webLink,
    seeds: ['/WebLink/', '/WebLink/Browse.aspx?id=1&dbid=0&repo=Town', '/WebLink/DocView.aspx?id=100&dbid=0&repo=Town'],
    count: 231,
  },
  { site: webLink, seeds: ['/WebLink/0/fol/11/Row1.aspx'], count: 230 },
  { site: () => webLink({ mount: '/docs/' }), seeds: ['/docs/Browse.aspx?id=11&dbid=0&repo=Town'], count: 230 },
  { site: webLink9, seeds: ['/Public/Welcome.aspx', '/Public/0/fol/1/Row1.aspx'], count: 231 },
  { site: webLink9, seeds: ['/Public/0/fol/11/Row26.aspx'], count: 230 },
];

export const sized = (size) => ({
  site: webLink({ folders: { 1: ['Records', times(size, (n) => document(n + 2, `Sheet ${n}`))] } }),
  seed: '/WebLink/',
});
