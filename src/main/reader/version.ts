/** Changes whenever the reader could give a page's records other fields, so that this is never taken for a site's change. */
export const READER_VERSION = 2;
