import { deflateRawSync, inflateRawSync } from 'node:zlib';

// The fastest level: markup and lists of addresses still shrink about fivefold.
export const pack = (text: string): Uint8Array => deflateRawSync(text, { level: 1 });

export const unpack = (bytes: Uint8Array): string => inflateRawSync(bytes).toString();
