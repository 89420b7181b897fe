const GENERIC_LABELS = new Set(['www', 'gov', 'org', 'com', 'net', 'edu', 'co', 'ci', 'ac', 'pub', 'go', 'api']);
/** It leaves room for a number, within the 64 characters of an id. */
const MAX_STEM = 56;
const FOLDERS_NAMED = 3;

/** Whole words where it can, without their accents. */
function slugOf(text: string, maxLength = MAX_STEM): string {
  const plain = text
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .normalize('NFKD')
    .replace(/[\p{M}'’]/gu, '');
  const slug = plain.replace(/(?:%[\da-f]{2}|[^a-z\d_])+/g, '-').replace(/^-|-$/g, '');
  const end = slug.length > maxLength ? slug.lastIndexOf('-', maxLength) : maxLength;
  return slug.slice(0, end > 0 ? end : maxLength);
}

function slugOfScope(scope: string): string {
  const { hostname, pathname, searchParams } = new URL(scope);
  const labels = hostname.split('.');
  const named = /^[\d.]+$/.test(hostname) ? labels : labels.slice(0, -1).filter((label) => !GENERIC_LABELS.has(label));
  const folders = pathname.split('/').slice(1, FOLDERS_NAMED + 1);
  return slugOf([...(named.length ? named : labels), ...folders, ...searchParams.values()].join('-'));
}

export interface Naming {
  scope: string;
  /** What the analyst's row calls the body. */
  name?: string;
  /** What tells this Source from the body's others. */
  part?: string;
}

/** An id that `isTaken` does not know: from the body's name, or else from the host and any tenant or folder. */
export function suggestId({ scope, name = '', part }: Naming, isTaken: (id: string) => boolean): string {
  const suffix = part ? `-${slugOf(part, MAX_STEM / 2)}` : '';
  const ofName = slugOf(name, MAX_STEM - suffix.length);
  const stem = /[a-z]/.test(ofName) ? ofName + suffix : slugOfScope(scope) || 'source';
  let id = stem;
  for (let number = 2; isTaken(id); number++) id = `${stem}-${number}`;
  return id;
}
