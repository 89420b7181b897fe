import { unescape } from 'node:querystring';

/** A name that holds slashes, such as a key or a folder, as the path of an address. */
export const encodePath = (name: string): string => name.toWellFormed().split('/').map(encodeURIComponent).join('/');

/** Undoes percent-encoding, and leaves a stray `%` as it is. */
export const decodePath = (path: string): string => unescape(path);
