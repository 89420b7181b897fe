import { dayOf, slug, times, topic } from '../records.ts';
import { type Answer, html, pdf, redirect, type SampleHost, type Visit } from '../site.ts';

interface File {
  path: string;
  date: string;
  size: number;
}

/** A file, or a folder when its name ends in a slash. */
type Entry = File & { name: string };

const filesIn = (folder: string, year: number, names: string[]): File[] =>
  names.map((name, index) => ({
    path: `${folder}/${name}.pdf`,
    date: dayOf(year, index, names.length),
    size: 18_000 + ((year * 7919 + index * 104_729) % 640_000),
  }));

function iisIndex({ url, path }: Visit, entries: Entry[]): Answer {
  const lines = entries.map(({ name, date, size }) => {
    const day = date.replace(/(\d+)-0?(\d+)-0?(\d+)/, '$2/$3/$1').padStart(10);
    const amount = name.endsWith('/') ? '       &lt;dir&gt;' : String(size).padStart(12);
    return `${day}  4:12 PM ${amount} <A HREF="${encodeURI(path + name)}">${name.replace('/', '')}</A><br>`;
  });
  const title = `${url.hostname} - ${path}`;
  return html(`<html><head><title>${title}</title></head><body><H1>${title}</H1><hr>

<pre><A HREF="../">[To Parent Directory]</A><br><br>${lines.join('')}</pre><hr></body></html>`);
}

function apacheIndex({ path }: Visit, entries: Entry[]): Answer {
  const rows = entries.map(({ name, date, size }) => {
    const amount = name.endsWith('/') ? '-' : `${Math.round(size / 1024)}K`;
    return `<tr><td><a href="${encodeURI(name)}">${name}</a></td><td>${date} 09:40</td><td>${amount}</td></tr>`;
  });
  return html(`<html><head><title>Index of ${path}</title></head><body><h1>Index of ${path}</h1>
<table><tr><th>Name</th><th>Last modified</th><th>Size</th></tr>
${rows.join('\n')}
</table></body></html>`);
}

const serving =
  (files: File[], index: typeof iisIndex): SampleHost['answer'] =>
  (visit) => {
    const { path } = visit;
    const file = files.find((each) => each.path === path);
    if (file) return pdf(path.slice(1), file.size);
    const folder = path.replace(/\/?$/, '/');
    const below = files.filter((each) => each.path.startsWith(folder));
    if (!below.length) return undefined;
    if (folder !== path) return redirect(encodeURI(folder));
    const entries = below.map((each) => ({ ...each, name: each.path.slice(path.length).replace(/\/.*/, '/') }));
    return index(visit, [...new Map(entries.map((entry) => [entry.name, entry])).values()]);
  };

const PUBLIC_FILES = [2023, 2024, 2025].flatMap((year) => [
  ...filesIn(`/public/finance/${year}`, year, [
    `Adopted Budget ${year}`,
    `Annual Audit ${year}`,
    ...times(12, (month) => `Check Register ${year}-${String(month + 1).padStart(2, '0')}`),
  ]),
  ...filesIn(
    '/public/bids',
    year,
    times(9, (index) => `RFP ${year}-${index + 1} ${topic(year + index)}`),
  ),
  ...filesIn(
    '/public/water quality',
    year,
    times(4, (quarter) => `Lab Results ${year} Q${quarter + 1}`),
  ),
]);

const OLD_RECORDS = times(8, (index) => 1996 + index * 2).flatMap((year) => [
  ...filesIn('/deeds', year, [`book-${year}-a`, `book-${year}-b`]),
  ...filesIn('/elections', year, [`primary-${year}`, `general-${year}`]),
  ...filesIn('/maps', year, [`${year}-${slug(topic(year))}`]),
]);

const design: SampleHost['design'] = { outcome: 'recognised', keyed: ['server-default'] };

/** A web server's own folder index, with sizes and dates. */
export const files: SampleHost = { name: 'files', seed: '/public/', design, answer: serving(PUBLIC_FILES, iisIndex) };

/** Another server's index, found by the clerk's crumb. */
export const records: SampleHost = { name: 'records', design, answer: serving(OLD_RECORDS, apacheIndex) };
