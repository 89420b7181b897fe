import { X509Certificate } from 'node:crypto';
import { createSecureContext, getCACertificates, type SecureContext } from 'node:tls';

const roots = (): string[] => [...getCACertificates('default'), ...getCACertificates('system')];

// A certificate that signs itself would be a new root, and not a link to one.
function isIntermediate(pem: string): boolean {
  const certificate = new X509Certificate(pem);
  return certificate.ca && certificate.subject !== certificate.issuer;
}

let shared: SecureContext | undefined;

/** Node's roots, `NODE_EXTRA_CA_CERTS` and the system's store. Building one is slow, so hosts share it. */
export function trustStore(intermediates: string[] = []): SecureContext {
  if (!intermediates.length) return (shared ??= createSecureContext({ ca: roots() }));
  // Only the first certificate of each text is checked, so only that one is passed on.
  const links = intermediates.filter(isIntermediate).map((pem) => new X509Certificate(pem).toString());
  return createSecureContext({ ca: [...roots(), ...links] });
}
