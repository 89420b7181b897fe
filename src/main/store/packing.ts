import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';

// The fastest level: markup and lists of addresses still shrink about fivefold.
const FAST = { params: { [constants.ZSTD_c_compressionLevel]: 1 } };

export const pack = (text: string): Uint8Array => zstdCompressSync(text, FAST);

export const unpack = (bytes: Uint8Array): string => zstdDecompressSync(bytes).toString();
