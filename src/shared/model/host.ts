/** The host and port of an address. Empty for text that is no address. */
export const hostOf = (address: string): string => URL.parse(address)?.host ?? '';

/** A host is the same host with or without `www.`. */
export const withoutWww = (host: string): string => host.replace(/^www\./, '');

export const spellingsOf = (host: string): [bare: string, www: string] => [withoutWww(host), `www.${withoutWww(host)}`];

/** An address without its scheme, `www.` and last slash. Equal for two spellings of one site. */
export const placeOf = (address: string): string => address.replace(/^https?:\/\/(?:www\.)?/, '').replace(/\/$/, '');
