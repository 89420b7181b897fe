import { html, redirect, type SampleHost, template } from '../site.ts';

const CASE_SEARCH = `<p>Enter a case number, or a party and a range of dates.</p>
<form method="post" action="/">
  <label>Case number <input type="text" name="CaseNumber"></label>
  <label>Party <input type="text" name="PartyLastName"></label>
  <label>Filed from <input type="date" name="DateFiledFrom"></label>
  <label>Filed to <input type="date" name="DateFiledTo"></label>
  <label>Division <select name="Division"><option>Civil<option>Probate<option>Traffic</select></label>
  <label>Type the letters K7QF <input type="text" name="CaptchaAnswer"></label>
  <button>Search</button>
</form>`;

/** A form that answers queries and lists nothing. */
export const court: SampleHost = {
  name: 'court',
  seed: '/',
  design: { outcome: 'refused', keyed: ['standard'] },
  answer: ({ path }) => (path === '/' ? template('Sampleton District Court')('Case search', CASE_SEARCH) : undefined),
};

/** An old address that now leads to another host. */
export const council: SampleHost = {
  name: 'council',
  seed: '/',
  design: { outcome: 'wrong-address' },
  answer: ({ at }) => redirect(at('news')),
};

/** A bot wall answers in its place. */
export const sheriff: SampleHost = {
  name: 'sheriff',
  seed: '/',
  design: { outcome: 'blocked' },
  answer() {
    const wall = html('<title>Just a moment...</title><p>This sample host turns every program away.</p>', 403);
    return { ...wall, headers: { ...wall.headers, 'cf-mitigated': 'challenge' } };
  },
};

/** It takes the connection and drops it. A closed port would do too, until another program took it. */
export const archive: SampleHost = {
  name: 'archive',
  seed: '/',
  design: { outcome: 'unreachable' },
  answer: () => 'hang up',
};

/** Stands in for a social network, so that no link leaves this computer. */
export const social: SampleHost = {
  name: 'social',
  design: { outcome: 'unrecognised' },
  answer: ({ path }) =>
    path.startsWith('/@') ? template('Sample Social')('Sign in to see posts', '<p>No records here.</p>') : undefined,
};
