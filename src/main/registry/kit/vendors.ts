/** Whether the address is on a customer's host under one of these domains, and not on the vendor's own site. */
export const isTenant = ({ hostname }: URL, domains: readonly string[]): boolean =>
  domains.some((domain) => hostname.endsWith(domain) && hostname.at(-domain.length - 1) === '.') &&
  !hostname.startsWith('www.');
