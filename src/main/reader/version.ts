/** Tells a new reading of a page from a change in it. version.test.ts writes it, from the reader's code. */
export const READER_VERSION = 14795603;
