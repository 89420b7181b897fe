import { type Address, type Harvest, joinTitle, readDate, readJson, type Step } from '#kit';
import { Entity } from './schema.ts';

const FILE_FIELDS = [
  'mainFile',
  'invitation',
  'resultsProtocol',
  'verbatimProtocol',
  'resolutionFile',
  'auxiliaryFile',
];

const embedded = (value: unknown): Entity[] =>
  [value ?? []]
    .flat()
    .flatMap((each) => Entity.safeParse(each).data ?? [])
    .filter(({ deleted }) => !deleted);

function toAddress(file: Entity, record?: Entity): Address[] {
  const url = file.accessUrl ?? file.downloadUrl;
  if (!url || file.deleted) return [];
  const date = readDate(record?.start ?? record?.date ?? file.date);
  return [{ url, title: joinTitle(record?.name, file.name ?? file.fileName), date, size: file.size }];
}

const fileStep = (url: string, record: Entity): Step => ({
  request: { url, purpose: "read a file's record" },
  read: (page) => ({ addresses: toAddress(readJson(page, Entity), record) }),
});

/** The files of meetings and papers. The standard embeds them; some servers give a reference, which costs a request. */
export function filesOf(records: Entity[]): Required<Pick<Harvest, 'addresses' | 'children'>> {
  const addresses: Address[] = [];
  const children: Step[] = [];
  for (const record of records.filter(({ deleted }) => !deleted)) {
    const holders = [record, ...embedded(record.agendaItem)];
    addresses.push(...toAddress(record));
    for (const file of holders.flatMap((holder) => FILE_FIELDS.flatMap((field) => holder[field] ?? []))) {
      if (typeof file === 'string') children.push(fileStep(file, record));
      else addresses.push(...embedded(file).flatMap((each) => toAddress(each, record)));
    }
  }
  return { addresses, children };
}
