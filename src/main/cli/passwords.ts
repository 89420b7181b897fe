import { withoutPasswords } from '../../shared/model/seed-address.ts';

/** The command line, with no password for a message or the store to repeat. */
export const maskedArguments = (): string[] => process.argv.map(withoutPasswords);

/** Reads a note or a search as it was typed: "Email:ann@town.example" only looks like a host with a password. */
export function freeText(masked: string): string {
  if (masked.includes('//')) return masked;
  const values = process.argv.map((word) => word.replace(/^--[\w-]+=/, ''));
  return values.find((value) => withoutPasswords(value) === masked) ?? masked;
}
