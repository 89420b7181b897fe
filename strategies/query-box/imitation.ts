import { html } from '#test/site';

export const RECORD_FORM = `<form method="post" action="/results">
  <label>Case number <input name="txtCaseNumber"></label> <label>Party <input name="txtPartyName"></label>
  <label>Filed from <input name="dateFrom"></label> <select name="court"><option>Civil<option>Probate</select>
  <div class="g-recaptcha"></div><button>Search</button></form>`;

export const examples = [
  {
    site: () => ({ '/search': html(`<title>Court records</title>${RECORD_FORM}`) }),
    seeds: ['/search'],
    outcome: 'refused',
  },
];
