import { html, times } from '#test/site';

export const HOST = 'drive.google.com';

const FOLDERS = {
  top: { name: 'City Council', folders: ['agendas'], files: 1 },
  agendas: { name: 'Agendas', folders: [], files: 6, native: true },
};

const entry = (href, title, modified) => `<div class="flip-entry"><div class="flip-entry-info"><a href="${href}">
  <div class="flip-entry-title">${title}</div></a></div><div class="flip-entry-last-modified"><div>${modified}</div></div></div>`;

function usualPage(folders, id) {
  if (!folders[id]) return html('<title>Sign in</title>');
  const { name, folders: below, files, native } = folders[id];
  const rows = [
    ...below.map((each) => [each, [id], folders[each]?.name ?? 'Private', 'application/vnd.google-apps.folder']),
    ...times(files, (n) => [`${id}-${n}`, [id], `2025-0${(n % 9) + 1}-14.pdf`, 'application/pdf', 0, null]),
    ...(native ? [['draft', [id], 'Draft', 'application/vnd.google-apps.document']] : []),
  ];
  const data = JSON.stringify([rows.slice(0, 50), null]).replace(
    /[[\]"]/g,
    (sign) => `\\x${sign.charCodeAt(0).toString(16)}`,
  );
  return html(`<title>${name} - Google Drive</title><script>window['_DRIVE_ivd'] = '${data}';</script>`);
}

/** Seven files, and one native document on another host. */
export const drive =
  (folders = FOLDERS) =>
  ({ path, query, url: { origin } }) => {
    if (path.startsWith('/file/d/'))
      return html(`<title>${path}</title><p>The file ${path.split('/')[3].toUpperCase()}</p>`);
    if (path.startsWith('/drive/')) return usualPage(folders, path.split('/').at(-1));
    const id = query.get('id');
    if (path !== '/embeddedfolderview' || !folders[id]) return undefined;
    const { name, folders: below, files, native } = folders[id];
    const entries = [
      ...below.map((each) => entry(`${origin}/drive/folders/${each}`, folders[each]?.name, 'Nov 6')),
      ...times(files, (n) =>
        entry(
          `${origin}/file/d/${id}-${n}/view?usp=drive_web`,
          `2025-0${(n % 9) + 1}-14.pdf`,
          n ? 'Nov 6' : '1/21/2025',
        ),
      ),
      native ? entry('https://docs.google.com/document/d/draft/edit?usp=drive_web', 'Draft', 'Nov 5') : '',
    ];
    return html(
      `<title>${name}</title><body class="flip-embedded"><div class="flip-entries">${entries.join('')}</div>`,
    );
  };

/** As reported: a list of what is allowed, which has folders and viewers but not the plain view. */
export const robots =
  'User-agent: *\nCrawl-delay: 1\nAllow: /$\nAllow: /drive/\nAllow: /folder\nAllow: /file\nDisallow: /\n';

export const examples = [
  {
    site: drive,
    host: HOST,
    seeds: ['/embeddedfolderview?id=top', '/drive/folders/top?usp=sharing', '/drive/u/0/folders/top'],
    count: 7,
  },
];

export const sized = (size) => {
  const below = times(size / 50, (n) => [`f${n}`, { name: `Folder ${n}`, folders: [], files: 50 }]);
  const top = { name: 'Top', folders: below.map(([id]) => id), files: 0 };
  return { site: drive({ top, ...Object.fromEntries(below) }), host: HOST, seed: '/embeddedfolderview?id=top' };
};
