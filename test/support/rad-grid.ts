import { times } from './site.ts';

const postLink = (target, label, more = '') =>
  `<a ${more} href="javascript:__doPostBack(&#39;${target}&#39;,&#39;&#39;)">${label}</a>`;

/** A WebForms form. Its view state holds `state`, for `stateOf` to read from the postback. */
export const webForm = (action, state, body) =>
  `<form method="post" action="${action}"><input type="hidden" name="__VIEWSTATE" value="${btoa(JSON.stringify(state))}">${body}</form>`;

export const stateOf = (form) => JSON.parse(atob(form.get('__VIEWSTATE')));

const PAGERS = {
  // Ten numbers at a time, then "...". A link's name gives its place in the pager, and not its page.
  numbers(id, number, pages, total, size) {
    const first = number - ((number - 1) % 10);
    const links = times(Math.min(11, pages - first + 1), (place) =>
      postLink(
        `${id}$place${place}`,
        place < 10 ? first + place : '...',
        first + place === number ? 'class="rgCurrentPage"' : '',
      ),
    );
    return `<div>${links.join('')}</div><div class="rgInfoPart">Page <strong>${number}</strong> of <strong>${pages}</strong>, items ${(number - 1) * size + 1} to ${Math.min(number * size, total)} of <strong>${total}</strong>.</div>`;
  },
  buttons: (id, number, pages, total) =>
    `<input type="submit" class="rgPageNext" name="${id}$next" value=" " ${number === pages ? 'onclick="return false;"' : ''}><div class="rgInfoPart"><strong>${total.toLocaleString('en-US')}</strong> items in <strong>${pages}</strong> pages</div>`,
};

/** Page `number` of a RadGrid whose `rows` are each the markup of their cells. */
export function radGrid(id, rows, { number = 1, size = 10, pager = 'numbers' } = {}) {
  const pages = Math.ceil(rows.length / size);
  const foot = pages > 1 ? `<tr class="rgPager"><td>${PAGERS[pager](id, number, pages, rows.length, size)}` : '';
  const shown = rows.slice((number - 1) * size, number * size);
  return `<div class="RadGrid"><table class="rgMasterTable" id="${id}_ctl00">${foot}${shown.map((cells, index) => `<tr class="${index % 2 ? 'rgAltRow' : 'rgRow'}">${cells}`).join('')}${foot}</table></div>`;
}

/** The page that a postback asks of a grid that was showing page `number`, if it asks for one. */
export function pageAsked(id, form, number) {
  if (form.has(`${id}$next`)) return number + 1;
  const [grid, place] = form.get('__EVENTTARGET').split('$place');
  return grid === id ? number - ((number - 1) % 10) + Number(place) : undefined;
}
