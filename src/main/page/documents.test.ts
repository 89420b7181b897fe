import { expect, test } from 'vitest';
import { pageOf } from '#test/page';
import { documentAt, isFile, mayLinkDocuments } from './documents.ts';
import { enclosuresOf } from './enclosures.ts';

const at = (href) => new URL(href, 'https://town.example/');

test.each([
  '/files/Minutes.PDF?v=2',
  '/a.docx;jsessionid=1',
  '/documents/20/0/acta.pdf/6f1c?t=1',
  '/getattachment/Board/Agenda.pdf.aspx',
  '/DocumentCenter/View/12/Budget',
  '/home/showpublisheddocument/41/6380',
  '/fs/resource-manager/view/6e75',
  '/LinkClick.aspx?fileticket=x',
  '/media/77/download?inline',
  '/document/may-minutes/download',
  '/documents/minutes/12-may/file',
  '/-/media/files/may.ashx',
  '/_doc/512',
  'https://onedrive.live.com/?cid=A&resid=A1',
  '/get.php?file=minutes.pdf',
  '/shared/get.asp?f=a%2Epdf',
  'https://drive.google.com/file/d/1a/view',
  'https://docs.google.com/document/d/1a/edit',
  'https://www.dropbox.com/scl/fi/x/y',
  'https://town.app.box.com/s/x',
  'https://town.sharepoint.com/:b:/g/x',
])('%s is a document, and a page that links it says so without a tree', (href) => {
  expect(documentAt(at(href))?.href).toBe(at(href).href);
  expect(mayLinkDocuments(pageOf(`<p>${'Welcome. '.repeat(100)}<a href="${href}">Open</a>`))).toBe(true);
});

test.each([
  '/mount/.pdf?type=1',
  '/DocumentCenter/',
  '/DocumentCenter/View/12/logo.png',
  '/downloads',
  '/docs/app/download/help',
  '/pdf/index.html',
  'https://drive.google.com/drive/folders/1a',
  'https://docs.google.com/forms/d/1a',
  'https://www.facebook.com/sharer.php?u=https://town.example/a.pdf',
])('%s is none', (href) => expect(documentAt(at(href))).toBeUndefined());

test('a viewer gives the document that it shows', () => {
  const viewers = ['/pdfjs/viewer.html?file=%2Fa.pdf', 'https://docs.google.com/gview?url=https://town.example/a.pdf'];
  expect(viewers.map((href) => documentAt(at(href)).href)).toEqual([at('/a.pdf').href, at('/a.pdf').href]);
});

test('pictures and films are files, and pages are not', () => {
  expect(['/a.jpg', '/a.mp4', '/a.pdf', '/a.html'].map((href) => isFile(at(href)))).toEqual([true, true, true, false]);
});

test('a link that says it is a PDF is believed, and is resolved against the base', () => {
  const page = pageOf(`<base href="//town.example/root/"><a href="file/7">Minutes (PDF, 2 MB)</a>
    <a href="file/8" type="application/pdf">Agenda</a><a href="forms.html">Forms (PDF)</a>`);
  expect(enclosuresOf(page)).toEqual([at('/root/file/7').href, at('/root/file/8').href]);
});

test('a numbered download is a document when its link names a record', () => {
  const page = pageOf(`<a href="/?task=download&id=7">Agenda</a><a href="/f/8" download>Minutes</a>
    <a href="/download/9">Our app</a><a href="/downloads/download/3/all">Minutes</a>`);
  expect(enclosuresOf(page)).toEqual([at('/?task=download&id=7').href, at('/f/8').href]);
});

test.each(['minutes.pdf', 'Minutes, 120 KB', '<i class="fa fa-file-pdf"></i> Minutes', '<img src="/img/pdf.gif">'])(
  'a link that shows %s is a document',
  (words) => expect(enclosuresOf(pageOf(`<a href="/get/7">${words}</a>`))).toEqual([at('/get/7').href]),
);

test('a numbered download is a document when its link is a date', () => {
  expect(enclosuresOf(pageOf('<a href="/download/7/">May 1, 2024</a>'))).toEqual([at('/download/7/').href]);
});

test("a script's everyday words are no hint of documents", () => {
  expect(mayLinkDocuments(pageOf('<script>window.document.zipCode</script><img src="/media/a.png">'))).toBe(false);
});

test("a link to one document in a records system's API is that document, and one to its list is not", () => {
  const files = ['/LinkAPI/api/document/?docKey=Zx', '/ServiceAPI/Record/7841/file/document'];
  const page = pageOf(
    [...files, '/api/documents', '/api/v2/docs'].map((href) => `<a href="${href}">12.3 Item</a>`).join(''),
  );
  expect(enclosuresOf(page)).toEqual(files.map((href) => at(href).href));
});
