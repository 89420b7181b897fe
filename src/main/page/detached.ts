/** A copy of a part of a page's text. The part itself would keep the whole text alive. */
export const detached = (text: string): string => ` ${text}`.slice(1);
