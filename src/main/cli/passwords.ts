import { withoutLinkedPasswords, withoutPasswords } from '../../shared/model/seed-address.ts';

/** The command line, with no password for a message or the store to repeat. */
export const maskedArguments = (): string[] => process.argv.map(withoutPasswords);

/** Reads a note or a search as it was typed, since it is no host. */
export function freeText(masked: string): string {
  const values = process.argv.map((word) => word.replace(/^--[\w-]+=/, ''));
  return withoutLinkedPasswords(values.find((value) => withoutPasswords(value) === masked) ?? masked);
}
