import { json, times } from '#test/site';

const listsOf = (events) => ({
  events: times(events, (n) => ({
    EventId: n + 1,
    EventBodyName: 'Council',
    EventDate: '2024-05-06T00:00:00',
    EventAgendaFile: n % 2 ? null : `https://files.vendor.test/${n}.pdf`,
    EventInSiteURL: `https://town.legistar.com/MeetingDetail.aspx?LEGID=${n + 1}`,
  })),
  matters: times(30, (n) => ({
    MatterId: n + 1,
    MatterGuid: `g${n}`,
    MatterFile: `24-${n}`,
    MatterTitle: 'An\r\nact',
  })),
  bodies: [{ BodyId: 1, BodyGuid: 'g' }],
});

/** It sends 1,000 rows at most, and does not say so. `skip` may replace the offset that was asked for, or fail it. */
export const apiSite =
  ({ skip = (offset) => offset, lists = listsOf(1040) } = {}) =>
  ({ path, query }) => {
    const [, , client, list, id] = path.toLowerCase().split('/');
    if (client === 'locked') return json({ Message: 'Key or Token is required' }, 403);
    if (!lists[list]) return undefined;
    if (client !== 'town') return json({ ExceptionMessage: 'LegistarConnectionString setting is not set up' }, 500);
    if (id) return json(lists[list][id - 1]);
    const offset = skip(Number(query.get('$skip')));
    if (offset === undefined) return json({ Message: 'An error has occurred.' });
    return json(lists[list].slice(offset, offset + Math.min(Number(query.get('$top') ?? 1000), 1000)));
  };

export const examples = [
  {
    site: apiSite,
    host: 'webapi.legistar.com',
    seeds: ['/v1/town', '/v1/Town/Events?$top=2', '/v1/town/matters/3', '/v1/town/bodies'],
    count: 1070,
  },
];

export const sized = (size) => ({
  site: apiSite({ lists: listsOf(size) }),
  host: 'webapi.legistar.com',
  seed: '/v1/town',
});
