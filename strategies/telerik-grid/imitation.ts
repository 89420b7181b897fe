import { pageAsked, radGrid, stateOf, webForm } from '#test/rad-grid';
import { html, times } from '#test/site';

const ERROR = html('<title>Runtime Error</title>');

/** `grids` maps each grid's id to its count of rows. `turn` may replace the page that was asked for, or fail it. */
export const gridSite =
  ({ grids = { cases: 125 }, pager, turn = (number) => number } = {}) =>
  ({ path, method, form, query, headers }) => {
    if (path === '/app/Case.aspx') return html(`<title>Case ${query.get('n')}</title><p>Filed as ${query.get('n')}`);
    if (path !== '/app/' && path !== '/app/Default.aspx') return undefined;
    const posted = method === 'POST';
    if (posted && (headers.cookie !== 'session=1' || form.has('search') || form.get('court') !== 'high')) return ERROR;
    const numbers = posted ? stateOf(form) : {};
    for (const id of Object.keys(grids)) {
      const asked = posted && pageAsked(id, form, numbers[id]);
      numbers[id] = asked ? turn(asked) : (numbers[id] ?? 1);
      if (!numbers[id]) return ERROR;
    }
    const tables = Object.entries(grids).map(([id, count]) => {
      const row = (n) =>
        `<td>3/${(n % 5) * 4 + 4}/2024<td><a href="Case.aspx?n=${id}${n}">Case ${n}</a> <a href="#"></a>`;
      return radGrid(id, times(count, row), { number: numbers[id], pager });
    });
    const search =
      '<select name="court"><option>low<option selected>high</select><input type="submit" name="search" value="Go">';
    return html(`<title>Cases</title>${webForm('./Default.aspx', numbers, search + tables.join(''))}`, 200, {
      'set-cookie': 'session=1',
    });
  };

export const examples = ['numbers', 'buttons'].map((pager) => ({
  site: () => gridSite({ pager }),
  seeds: ['/app/'],
  count: 125,
}));

export const sized = (size) => ({ site: gridSite({ grids: { cases: size } }), seed: '/app/' });
