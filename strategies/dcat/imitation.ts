import { html, json, times } from '#test/site';

export const catalogueOf = (dataset) => ({ conformsTo: 'https://project-open-data.cio.gov/v1.1/schema', dataset });

export const datasetsAt = (folder, count) =>
  times(count, (index) => ({
    title: `Set ${index}`,
    description: 'Counts by "ward" {and} [year]. '.repeat(8),
    accessLevel: 'public',
    modified: '2025-03-14T09:05:00Z',
    landingPage: `${folder}${index}`,
  }));

/** A portal's pages are under /datasets/, and an agency's anywhere. Version 1.0 of the schema is a bare array. */
export const dcatSite =
  ({ count = 400, folder = '/datasets/', version = '1.1' } = {}) =>
  ({ path, url: { origin } }) => {
    if (path !== '/data.json')
      return path === '/' || path.startsWith(folder) ? html(`<h1>Page ${path.slice(-3)}</h1>`) : undefined;
    const datasets = datasetsAt(origin + folder, count);
    return json(version === '1.0' ? datasets : catalogueOf(datasets));
  };

export const examples = [
  { site: dcatSite, seeds: ['/', '/data.json', '/datasets/7'], count: 400 },
  { site: () => dcatSite({ count: 3, version: '1.0' }), seeds: ['/'], count: 3 },
];

export const sized = (size) => ({ site: dcatSite({ count: size }) });
