import { inert } from '../../../shared/wording/format.ts';

/** Text for XML or HTML, in an element or a quoted attribute. XML has no way to write U+FFFE and U+FFFF. */
export const escaped = (text: string): string =>
  inert(text)
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
