const MODULUS = 1n << 96n;

/** A version's hash is a sum of digests, so a commit updates it by its changes alone, in any order. */
export function changedHash(hash: string, added: string[], removed: string[]): string {
  const sum = (digests: string[]): bigint => digests.reduce((total, digest) => total + BigInt(`0x${digest}`), 0n);
  return ((((sum([hash, ...added]) - sum(removed)) % MODULUS) + MODULUS) % MODULUS).toString(16).padStart(24, '0');
}
