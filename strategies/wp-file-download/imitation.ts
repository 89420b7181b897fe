import { html, json, pdf, times } from '#test/site';

const TREE = { 7: [1, { 8: 'Minutes &amp; Notes', 9: 'Empty' }], 8: [23, {}], 9: [0, {}] };
const PAGE_SIZE = 10;

/** 24 files in three categories, on a WordPress that is installed in a folder. */
export const fileDownload =
  ({ tree = TREE, theme = 'default' } = {}) =>
  ({ path, query, url: { origin } }) => {
    if (path.startsWith('/download/')) return pdf(path);
    if (path === '/board/') {
      const settings = JSON.stringify({ wpfdajaxurl: `${origin}/site/wp-admin/admin-ajax.php?action=wpfd&` });
      return html(`<title>Water Board</title><script>var wpfdparams = ${settings.replaceAll('/', '\\/')};</script>
        <div class="wpfd-content wpfd-content-${theme} wpfd-content-multi" data-category="7"></div>`);
    }
    if (path !== '/site/wp-admin/admin-ajax.php' || query.get('action') !== 'wpfd') return undefined;
    const id = query.get('id');
    const [count, below] = tree[id];
    if (query.get('task') === 'categories.display')
      return json({ categories: Object.entries(below).map(([term_id, name]) => ({ term_id: Number(term_id), name })) });
    const files = times(count, (n) => ({
      post_title: `May ${(n % 28) + 1}, 2026`,
      size: '4096',
      modified_time: '2026-06-01 10:00:00',
      linkdownload: `${origin}/download/${id}/papers/${n}/paper.pdf`,
    }));
    const end = Number(query.get('page')) * PAGE_SIZE;
    const pagination = end < count ? '<a class="next page-numbers">Next</a>' : null;
    return json({ files: theme === 'tree' ? files : files.slice(end - PAGE_SIZE, end), pagination });
  };

export const robots = 'User-agent: *\nDisallow: /site/wp-admin/\nAllow: /site/wp-admin/admin-ajax.php\n';

export const examples = [{ site: fileDownload, seeds: ['/board/'], count: 24 }];

export const sized = (size) => ({ site: fileDownload({ tree: { 7: [size, {}] }, theme: 'tree' }), seed: '/board/' });
