import { html, json, times } from '#test/site';

const FOLDERS = {
  '': ['Parcels/MapServer', 'Parcels/FeatureServer', 'Año 50%/MapServer'],
  Planning: ['Planning/Zoning/MapServer', 'Planning/Permits/FeatureServer'],
  'Public Works': ['Public Works/Mains/MapServer'],
};

/** `locked` names a folder that wants a token. Without `directory`, the HTML pages are switched off. */
export const arcgisSite =
  ({ mount = '/arcgis', locked, directory = true, folders = FOLDERS } = {}) =>
  ({ path, query }) => {
    const root = `${mount}/rest/services`;
    if (!path.toLowerCase().startsWith(root.toLowerCase())) return undefined;
    const name = decodeURIComponent(path.slice(root.length)).replace(/^\/|\/$/g, '');
    const listed = folders[name];
    if (!listed && !/Server(?:\/\d+)?$/.test(name)) return undefined;
    if (!query.get('f')?.includes('json')) {
      if (!directory) return html('<title>Error</title><p>The Services Directory has been disabled.</p>', 403);
      const links = (listed ?? []).map((service) => `<li><a href="${root}/${encodeURI(service)}">${service}</a>`);
      return html(
        `<table><tr><td class="titlecell">ArcGIS REST Services Directory</table><h2>/${name}</h2>${links.join('')}`,
      );
    }
    if (name === locked) return json({ error: { code: 499, message: 'Token Required', details: [] } });
    if (!listed) return json({ currentVersion: 11.3, layers: [] });
    const services = listed.map((service) => ({
      name: service.replace(/\/\w+$/, ''),
      type: service.split('/').at(-1),
    }));
    return json({ currentVersion: 11.3, folders: name ? [] : Object.keys(folders).slice(1), services });
  };

export const examples = [
  {
    site: arcgisSite,
    seeds: [
      '/arcgis/rest/services',
      '/arcgis/rest/services/Planning?f=pjson',
      '/arcgis/rest/services/Parcels/MapServer/0',
    ],
    count: 6,
  },
  {
    site: () => arcgisSite({ mount: '/gis/server', directory: false }),
    seeds: ['/gis/server/rest/services/'],
    count: 6,
  },
];

export const sized = (size) => ({
  site: arcgisSite({
    folders: Object.fromEntries([
      ['', []],
      ...times(size / 50, (f) => [`F${f}`, times(50, (n) => `F${f}/S${n}/MapServer`)]),
    ]),
  }),
  seed: '/arcgis/rest/services',
});
