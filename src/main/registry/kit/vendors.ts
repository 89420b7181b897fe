/** Whether the address is on a customer's host under one of these domains, and not on the vendor's own site. */
export const isTenant = ({ hostname }: URL, domains: readonly string[]): boolean =>
  !hostname.startsWith('www.') && domains.some((domain) => hostname.endsWith(`.${domain}`));

/** A title from the parts that a record has, each said once. */
export const joinTitle = (...parts: (string | undefined)[]): string =>
  [...new Set(parts.map((part) => part?.trim()).filter(Boolean))].join(' – ');
