import { html, json, pdf, times } from '#test/site';

const FOLDERS = { 10: [1, { 11: '2026 Minutes' }], 11: [4, {}], 20: [2, {}] };

const widget = (folder) =>
  `<script>var list = new ContentItemListUI('${folder}', null, '[]', {"ContextId":9,"Note":"a}b"}, selectMultiSwitch);</script>`;

/** A page with two lists, which hold seven files, and one typed link. */
export const presence =
  (folders = FOLDERS) =>
  ({ path, url, body }) => {
    if (/getfile|\.pdf$/i.test(path)) return pdf(url.href);
    if (path === '/cms/One.aspx' || path === '/board')
      return html(
        `<title>School Committee</title><main><a href="/rules.pdf">Rules</a>${widget(10)}${widget(20)}</main>`,
      );
    if (path !== '/portal/svc/ContentItemSvc.asmx/GetItemList') return undefined;
    const { parentId, Params } = JSON.parse(body);
    if (!JSON.parse(Params).ContextId) return json({ Message: 'There was an error.' }, 500);
    if (!folders[parentId]) return json({ d: { DataObject: null, RequestError: true } });
    const [files, below] = folders[parentId];
    const file = (n) => ({
      Name: `03.${(n % 18) + 11}.26 Regular Meeting`,
      Type: 'content_item',
      FileSize: 2048,
      ModifiedDateString: '03 June, 2026',
      DownloadLink: `${url.origin}/common/pages/GetFile.ashx?key=k${parentId}-${n}`,
    });
    const folder = ([id, Name]) => ({ Name, Type: 'content_folder', ObjectId: Number(id), DownloadLink: null });
    return json({ d: { DataObject: [...Object.entries(below).map(folder), ...times(files, file)] } });
  };

export const examples = [{ site: presence, seeds: ['/cms/One.aspx?portalId=1&pageId=2', '/board'], count: 8 }];

export const sized = (size) => ({ site: presence({ 10: [size, {}], 20: [0, {}] }), seed: '/board' });
