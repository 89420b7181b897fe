import { html, pdf, times, xml } from '#test/site';

/** Meetings, one a year from 1990. The site no longer lists committee 9. */
const COMMITTEES = { 1: 35, 2: 4, 3: 0, 9: 2 };
const PER_PAGE = 10;

export const framed = (title, body) =>
  html(
    `<title>${title}</title><div id="modgov"><a href="mgWhatsNew.aspx?bcr=1">New</a><a href="ieListMeetings.aspx?CId=77&info=1">Constitution</a>${body}</div>`,
  );

/** The first page is one from the middle, with links both ways. */
function meetingList(query, held) {
  const id = query.get('CommitteeId') ?? query.get('CId');
  const count = held[id];
  if (count === undefined) return framed('Error', 'No such committee');
  const start = Number(query.get('D') ?? (count > PER_PAGE ? 20 : 0));
  const meeting = (n) =>
    `<li><a href="ieListDocuments.aspx?CId=${id}&amp;MId=${id * 100 + n}&amp;Ver=4">3 Mar ${1990 + n}</a>`;
  const turn = (way, to) =>
    to >= 0 && to < count ? `<a href="ieListMeetings.aspx?Act=${way}&amp;CId=${id}&amp;D=${to}">${way}</a>` : '';
  const rows = times(count, meeting).slice(start, start + PER_PAGE);
  return framed(
    'Browse meetings',
    `<h2 class="mgSubTitleTxt">Committee ${id}</h2>${turn('earlier', start - PER_PAGE)}${turn('later', start + PER_PAGE)}<ul>${rows.join('')}</ul>`,
  );
}

function serviceAnswer() {
  const meeting = (id, n) =>
    `<meeting><meetingid>${id * 100 + n}</meetingid><meetingdate>03/03/${1990 + n}</meetingdate></meeting>`;
  const committees = Object.entries(COMMITTEES).map(
    ([id, count]) =>
      `<committee><committeeid>${id}</committeeid><committeetitle>Committee ${id}</committeetitle><committeemeetings>${times(count, (n) => meeting(id, n)).join('')}</committeemeetings></committee>`,
  );
  return xml(`<?xml version="1.0"?><getmeetings>${committees.join('')}</getmeetings>`);
}

export const modernGov =
  ({ mount = '/', service = true, list = 'mgListCommittees.aspx', held = COMMITTEES } = {}) =>
  ({ path, query }) => {
    const name = path.startsWith(mount) ? path.slice(mount.length) : undefined;
    if (name === list)
      return framed(
        'Committees',
        [1, 2, 3].map((id) => `<a href="mgCommitteeDetails.aspx?ID=${id}">${id}</a>`).join(''),
      );
    if (name === 'ieListMeetings.aspx') return meetingList(query, held);
    if (name === '' || name === 'ieListDocuments.aspx') return framed('Council', `Meeting ${query.get('MId')}`);
    if (name?.startsWith('documents/')) return pdf(name);
    return name === 'mgWebService.asmx/GetMeetings' && service ? serviceAnswer() : undefined;
  };

export const examples = [
  {
    site: () => modernGov({ mount: '/democracy/' }),
    seeds: [
      '',
      'mgListCommittees.aspx?bcr=1',
      'ieListMeetings.aspx?CId=2',
      'ieListDocuments.aspx?CId=1&MId=101',
      'documents/s12/Report.pdf',
      'mgWebService.asmx/GetMeetings?lCommitteeId=0',
    ].map((path) => `/democracy/${path}`),
    count: 41,
  },
  { site: () => modernGov({ service: false, list: 'mgCommitteeStructure.aspx' }), seeds: ['/'], count: 39 },
];

export const sized = (size) => ({ site: modernGov({ service: false, held: { ...COMMITTEES, 1: size } }) });
