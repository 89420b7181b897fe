import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { times } from '#test/site';
import { workbook } from '#test/workbook';
import { Refusal } from '../../shared/model/refusal.ts';
import { parseSeedAddress } from '../../shared/model/seed-address.ts';
import { listBytes, readHostList } from './host-list.ts';

const hostsIn = async (input, column) => (await readHostList(input, column)).hosts;
const skippedIn = async (input) => (await readHostList(input)).skipped.map(({ row, reason }) => `${row}: ${reason}`);

describe('lists and prose', () => {
  test.each([
    [
      '  Clerk.Example.GOV \r\n\r\nhttp://b.example/a?x=1\rmünchen.de\n',
      'Clerk.Example.GOV http://b.example/a?x=1 münchen.de',
    ],
    ['a.gov, b.gov;c.gov|d.gov e.gov\tf.gov', 'a.gov b.gov c.gov d.gov e.gov f.gov'],
    ['a.gov, b.gov,\nc.gov, d.gov', 'a.gov b.gov c.gov d.gov'],
    ['https://a.gov/x,https://b.gov/y,c.gov/z', 'https://a.gov/x https://b.gov/y c.gov/z'],
    ['https://a.gov/map?at=1,2\nhttps://b.gov/map?at=3,4', 'https://a.gov/map?at=1,2 https://b.gov/map?at=3,4'],
    ['1. a.gov\n2) b.gov\n- c.gov\n• **d.gov**\n"e.gov"\nSite:f.gov', 'a.gov b.gov c.gov d.gov e.gov f.gov'],
    [
      '10.0.0.7\nintranet:8080\nlocalhost\n[::1]:81\nfiles.corp',
      '10.0.0.7 intranet:8080 localhost [::1]:81 files.corp',
    ],
    [
      'Try (https://a.gov/Act_(2020)), or <https://b.gov/x>. Then c.gov!',
      'https://a.gov/Act_(2020) https://b.gov/x c.gov',
    ],
    ['See [a.gov](https://a.gov/clerk) and <a href="https://b.gov/">this</a>', 'https://a.gov/clerk https://b.gov/'],
    ['Hi, as promised\nsee a.gov, b.gov, and\nalso c.gov, d.gov, thanks', 'a.gov b.gov c.gov d.gov'],
    ['Hi, the sites:\nit is $1,200 at a.gov\nand b.gov, c.gov', 'a.gov b.gov c.gov'],
    ['Sites to check,please\nsee a.gov and b.gov\nalso 1,000 at c.gov', 'a.gov b.gov c.gov'],
    ["See https://a.gov/x—it is new, and b.gov's page", 'https://a.gov/x b.gov'],
    ['a.gov/0,45,00.html\nb.gov/0,46,00.html', 'a.gov/0,45,00.html b.gov/0,46,00.html'],
    ['web.archive.org/web/2020/https://a.gov/', 'web.archive.org/web/2020/https://a.gov/'],
    ['\u202aa.gov\u202c\u00a0\nпример.рф\nwww.gov.md\nhttps://notes.md', 'a.gov пример.рф www.gov.md https://notes.md'],
    ['["a.gov","https://b.gov/"]', 'a.gov https://b.gov/'],
  ])('%j', async (text, expected) => expect(await hostsIn(text)).toEqual(expected.split(' ')));

  test('an address keeps the spaces of its folders', async () => {
    expect(await hostsIn('https://a.gov/Board Minutes/\nhttps://b.gov/docs the clerk')).toEqual([
      'https://a.gov/Board Minutes/',
      'https://b.gov/docs',
    ]);
  });

  test.each([
    'Open minutes.pdf, README.md, setup.py, budget.final.xlsx or scans.zip',
    'Write to clerk@example.gov, <first.name@example.gov> or mailto:mayor@example.gov',
    'Since v2.4.1, or 10.2.1.4, it costs $4.50 (section 3.2)',
    'The U.S. office, e.g. St.Louis, i.e. by 9 a.m. with a Ph.D. or M.Sc. etc.',
    'It runs ASP.NET and Node.js on the site.It opens at 10:30, and/or later',
    'Look in C:\\data\\city.gov or /srv/www/city.gov or ./run.sh',
  ])('no host in %j', async (text) => expect(await hostsIn(text)).toEqual([]));

  test('each skipped row says why', async () => {
    const text = 'Hosts\n\na.gov\nA.GOV/\n# b.gov\nftp://c.gov\nd@e.gov\nf.pdf\ng.gvo\nhttps://me:pw@h.gov';
    expect(await skippedIn(text)).toEqual([
      '1: it holds no host',
      '4: it repeats row 3',
      '5: it is a comment',
      '6: only http and https are supported',
      '7: it is an e-mail address',
      '8: it is a file name',
      '9: .gvo is no top-level domain; write http:// in front of a host',
      '10: it holds a user name or password, which are never sent',
    ]);
  });

  test('a byte-order mark names the encoding, and a name whose letters were lost is not guessed at', async () => {
    expect(await hostsIn(Buffer.from('\ufeffmünchen.de\n', 'utf16le'))).toEqual(['münchen.de']);
    expect(await hostsIn(Buffer.from('\ufeffmünchen.de\n'))).toEqual(['münchen.de']);
    const list = 'Name,County,Site\nAlma,Park,b.gov\nCañon City,Fremont,a.gov';
    const excel = Buffer.from(list, 'latin1');
    await expect(readHostList(excel)).rejects.toThrow(/^Line 3 is not UTF-8 text: "Ca\ufffdon City".*Windows-1252/);
    expect(await readHostList(excel, undefined, 'windows-1252')).toEqual(await readHostList(list));
    await expect(readHostList(excel, undefined, 'klingon')).rejects.toThrow(/encoding/);
    expect(await hostsIn(Buffer.from('Name,Site\nCa\ufffdon,a.gov\nB,m\ufffdnchen.de'))).toEqual(['a.gov']);
  });
});

describe('tables', () => {
  const HEADER = ['Office', 'Website', 'Contact', 'Notes'];
  const BODY = [
    ['Clerk, Town of A', 'a.gov', 'clerk@a.gov', 'moved from old.gov;\nsee "minutes.pdf"'],
    ['Court', 'https://b.gov/map?at=1,2', '', 'v2.1'],
    ['Parks', 'n/a', 'parks@c.gov', ''],
    ['Water', '', '', ''],
    ['Port', 'd.gov (new)', '', ''],
  ];
  const TITLED = [['data.gov export'], ['Made on', '2026-01-05'], [], HEADER, [], ...BODY, ['', '', '', '']];
  const HOSTS = ['a.gov', 'https://b.gov/map?at=1,2', 'd.gov'];

  test.each([',', ';', '\t', '|', ', '])('separated by %j, under titles', async (delimiter) => {
    const text = stringify(TITLED, { delimiter, quoted_match: /,/ });
    expect(await readHostList(text)).toMatchObject({ hosts: HOSTS, column: 'Website' });
    expect(await skippedIn(text)).toEqual([
      '1: it is above the header',
      '2: it is above the header',
      '8: column Website holds no host',
      '9: column Website holds no host',
    ]);
  });

  test('a workbook reads as its CSV does', async () => {
    expect(await readHostList(workbook({ Empty: [], Hosts: TITLED }))).toEqual(await readHostList(stringify(TITLED)));
  });

  test('without a header, the first row counts', async () => {
    expect(await readHostList(stringify(BODY))).toMatchObject({ hosts: HOSTS, column: 'B' });
  });

  test('empty cells keep their place, and an unclosed quotation mark swallows no row', async () => {
    expect(await hostsIn('Office\tNote\tURL\n\t\ta.gov\n"Court\t\tb.gov\nParks\t\tc.gov')).toEqual([
      'a.gov',
      'b.gov',
      'c.gov',
    ]);
  });

  test.each([
    ['Name,URL\n"Clerk,a.gov\nCourt,b.gov\n"Parks, Town of",c.gov', 'a.gov b.gov c.gov'],
    ['Clerk,https://a.gov/x,open', 'https://a.gov/x'],
    ['https://a.gov/?id=1,Clerk\nhttps://b.gov/?id=2,Court', 'https://a.gov/?id=1 https://b.gov/?id=2'],
    ['https://a.gov/x,101\nhttps://b.gov/y,102', 'https://a.gov/x https://b.gov/y'],
    ['| Office | Site |\n|---|---|\n| Clerk | a.gov |\n| Court | [here](https://b.gov/) |', 'a.gov https://b.gov/'],
  ])('%j', async (text, expected) => expect(await hostsIn(text)).toEqual(expected.split(' ')));

  const TWO = 'Office,Website,Agendas\nClerk,a.gov,a.vendor.com\nCourt,b.gov,\n';

  test('where two columns could hold the hosts, it asks', async () => {
    expect(await readHostList(TWO)).toEqual({
      columns: [
        { name: 'Website', count: 2, examples: ['a.gov', 'b.gov'] },
        { name: 'Agendas', count: 1, examples: ['a.vendor.com'] },
      ],
    });
    for (const column of ['agendas', 'C', '3']) expect(await hostsIn(TWO, column)).toEqual(['a.vendor.com']);
    await expect(readHostList(TWO, 'URL')).rejects.toThrow('no column "URL". The columns are "Office", "Website"');
  });

  test('each choice can be asked for by its name, across sheets and under equal headings', async () => {
    const file = workbook({
      East: [
        ['URL', 'URL'],
        ['a.gov', 'b.gov'],
      ],
      West: [
        ['Id', 'URL'],
        [7, 'c.gov'],
      ],
    });
    const { columns } = await readHostList(file);
    expect(columns.map(({ name }) => name)).toEqual(['East!A', 'East!B', 'West!URL']);
    for (const { name, examples } of columns) expect(await hostsIn(file, name)).toEqual(examples);
  });

  test('any table gives back its column of hosts', async () => {
    const words = fc.stringMatching(/^[a-z ,;"|\n]{0,12}$/);
    const property = fc.asyncProperty(
      fc.array(fc.tuple(words, words), { minLength: 1, maxLength: 8 }),
      fc.constantFrom(',', ';', '\t', '|'),
      fc.nat(2),
      async (others, delimiter, place) => {
        const hosts = others.map((_, i) => `town-${i}.example.gov`);
        const rows = [
          ['Name', 'Notes'].toSpliced(place, 0, 'URL'),
          ...others.map((row, i) => row.toSpliced(place, 0, hosts[i])),
        ];
        expect(await hostsIn(stringify(rows, { delimiter }))).toEqual(hosts);
      },
    );
    await fc.assert(property, { seed: 6, numRuns: 300 });
  });
});

describe('a body without a site is never taken for the header', () => {
  const HEADER = 'Town,Website,Phone,County,Notes';
  const SPARSE = ['Alpha,a.gov,,,', 'Beta,b.gov,,,'];
  const LAST = 'Delta,d.gov,555-9876,Kent,new';

  test.each(['no website', 'none', 'website pending', 'see the county site', ''])('%j', async (site) => {
    for (const phone of ['555-1234', 'ask']) {
      const gamma = `Gamma,${site},${phone},Kent,none`;
      for (const rows of [
        [...SPARSE, gamma, LAST],
        [gamma, ...SPARSE, LAST],
        [...SPARSE, gamma],
      ]) {
        const { hosts, entries, column } = await readHostList([HEADER, ...rows].join('\n'));
        expect([column, hosts.slice(0, 2), entries.length]).toEqual(['Website', ['a.gov', 'b.gov'], rows.length]);
      }
    }
    expect(await hostsIn([...SPARSE, `Gamma,${site},555-1234,Kent,none`, LAST].join('\n'))).toHaveLength(3);
  });

  test('every row of any table is read, or listed as skipped', async () => {
    const other = fc.constantFrom('', '', 'Kent', '555-1234', 'web team', 'none');
    const row = fc.tuple(fc.constantFrom(true, true, 'no website', 'site moved', ''), other, other, other);
    const property = fc.asyncProperty(fc.array(row, { maxLength: 8 }), async (drawn) => {
      const rows = [...drawn, [true, '', '', '']].map(([site, ...rest], i) => [
        `Town ${i}`,
        site === true ? `t${i}.gov` : site,
        ...rest,
      ]);
      const { hosts, entries, skipped } = await readHostList(`${HEADER}\n${stringify(rows)}`);
      expect(hosts).toEqual(rows.map(([, site]) => site).filter((site) => site.endsWith('.gov')));
      expect([entries.length, hosts.length + skipped.length]).toEqual([rows.length, rows.length]);
    });
    await fc.assert(property, { seed: 7, numRuns: 300 });
  });
});

describe('the other columns', () => {
  test('stay text, for bodies that share a host and for those that have none', async () => {
    const list = await readHostList(
      'Id,Name,URL,Note,Note,\n007,Town,a.gov,=1+1,x\n008,Parks,A.gov,,\n009,Fire,n/a,,\n007,Town,a.gov,=1+1,x',
    );
    const fields = (Id, Name, d = '', e = '') => ({ Id, Name, 'Note (D)': d, 'Note (E)': e });
    expect(list.hosts).toEqual(['a.gov']);
    expect(list.entries).toEqual([
      { row: 2, addresses: ['https://a.gov/'], fields: fields('007', 'Town', '=1+1', 'x') },
      { row: 3, addresses: ['https://a.gov/'], fields: fields('008', 'Parks') },
      { row: 4, addresses: [], fields: fields('009', 'Fire') },
    ]);
    expect(list.skipped.map(({ reason }) => reason)).toEqual(['column URL holds no host', 'it repeats row 2']);
  });

  test('a number keeps the zeros that its format shows, and all its digits', async () => {
    const text = (place, value) => `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
    const head = ['URL', 'Id', 'Long', 'Share'].map((heading, i) => text(`${'ABCD'[i]}1`, heading)).join('');
    const numbers =
      '<c r="B2" s="1"><v>7</v></c><c r="C2"><v>12345678901234567890</v></c><c r="D2"><v>0.28999999999999998</v></c>';
    const file = workbook(
      { A: `<row r="1">${head}</row><row r="2">${text('A2', 'a.gov')}${numbers}</row>` },
      '<numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs>',
    );
    expect((await readHostList(file)).entries[0].fields).toEqual({
      Id: '007',
      Long: '12345678901234567890',
      Share: '0.29',
    });
  });

  test('a sheet that was not read is named', async () => {
    const { skipped } = await readHostList(workbook({ Hosts: [['a.gov']], About: [['Made in May']] }));
    expect(skipped).toEqual([{ row: 1, text: 'About', reason: 'it is another sheet, and was not read' }]);
  });
});

describe('limits', () => {
  test('100,000 hosts are read, and one more is refused', async () => {
    const text = times(100_000, (i) => `h${i}.gov`).join('\n');
    expect(await hostsIn(text)).toHaveLength(100_000);
    await expect(readHostList(`${text}\nlast.gov`)).rejects.toThrow('more than 100,000 hosts');
  }, 60_000);

  test('skipped rows past the first thousand are counted', async () => {
    const { skipped, skippedCount } = await readHostList('none\n'.repeat(1500));
    expect([skipped.length, skippedCount]).toEqual([1000, 1500]);
  });

  test.each([
    ['too many bytes', () => new Uint8Array(33 * 2 ** 20), 'larger than 32 MB'],
    ['too many lines', () => '\n'.repeat(1_100_000), 'more than 1,048,576 lines'],
    ['too many cells', () => `Name,URL\nA,a.gov\n${','.repeat(10_000_001)}`, 'more than 10,000,000 cells'],
    ['too many columns', () => `Name,URL\nA,a.gov\n${','.repeat(20_000)}`, '16,384 columns'],
    ['a binary file', () => Buffer.from([0xd0, 0xcf, 0x11, 0xe0, 0, 0]), 'binary data'],
    ['a far cell', () => workbook({ A: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' }), 'spans more than'],
    ['a row past the last', () => workbook({ A: '<row r="4e9"></row>' }), 'damaged'],
  ])('%s is refused', async (_, make, message) => {
    await expect(readHostList(make())).rejects.toThrow(message);
  });

  test('a workbook that is cut short or has a damaged byte is refused, or still reads', async () => {
    const whole = workbook({ A: [['a.gov']] });
    for (let at = 4; at < whole.length; at += 7) {
      for (const file of [whole.subarray(0, at), whole.with(at, whole[at] ^ 0x55)]) {
        const reading = await readHostList(file).catch((error) => error);
        expect(reading instanceof Refusal || Array.isArray(reading.hosts)).toBe(true);
      }
    }
  });

  test('a zip bomb is refused, whatever size it declares', async () => {
    const bomb = Buffer.from(workbook({ A: ' '.repeat(129 * 2 ** 20) }));
    await expect(readHostList(bomb)).rejects.toThrow('larger than 128 MB once unzipped');
    bomb.writeUInt32LE(100, bomb.indexOf('xl/worksheets/sheet1.xml') - 8);
    await expect(readHostList(bomb)).rejects.toThrow('larger than 128 MB once unzipped');
  }, 60_000);

  test('an endless pipe is refused', async () => {
    async function* endless() {
      for (;;) yield new Uint8Array(2 ** 20);
    }
    await expect(listBytes(endless())).rejects.toThrow('larger than 32 MB');
  });

  test('any input gives valid hosts, a choice or a refusal', async () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.webUrl(),
      fc.domain(),
      fc.constantFrom(...',;\t\n"([ '.split('')),
    );
    const property = fc.asyncProperty(fc.array(piece, { maxLength: 30 }), async (pieces) => {
      const reading = await readHostList(pieces.join('')).catch((error) => expect(error).toBeInstanceOf(Refusal));
      for (const host of reading?.hosts ?? []) expect(parseSeedAddress(host).url).toBeDefined();
    });
    await fc.assert(property, { seed: 6, numRuns: 300 });
  });
});
