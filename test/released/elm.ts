import { html, times } from '../support/site.ts';
import { townSite } from '../support/town-site.ts';

export const ELM_LIST = 'Name,County,Site\nTown of Elm,Kent,http://elm.example/\n';

/** A town whose audits lie behind "About", where commit 7302412 never looked. */
export function elm() {
  const town = townSite();
  const { answer } = town;
  const audit = (n) => `<li><a href="/audit-${n}.pdf">Annual audit report ${2020 + n}</a>`;
  town.answer = (request) => {
    if (request.path === '/about')
      return html(`<title>About</title><main><h1>About</h1><ul>${times(3, audit).join('')}</ul></main>`);
    const found = answer(request);
    return request.path === '/' ? html(`${found.body}<a href="/about">About</a>`) : found;
  };
  return town;
}
