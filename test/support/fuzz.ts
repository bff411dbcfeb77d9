import { isInputError } from '../../src/base/errors';
import { createRandom, type Random } from '../../src/numeric/random';

/** Short by default. `npm run fuzz` raises it. */
export const fuzzRuns = Number(process.env.TUNEMAP_FUZZ_RUNS) || 300;
const seed = Number(process.env.TUNEMAP_FUZZ_SEED) || 1;
/** CPU time, so that a busy machine does not pass for a hang. */
const slowestRunMs = 3000;

const awkwardTexts = [
  ...['"', '""', ',', ';', '\t', '\n', '\r', '\r\n', ' ', '[', ']', '(', ')', '=', '\0', '\uFEFF', 'é', '…'],
  ...['-1', '0', '-0', '1e999', '5e-324', 'NaN', '4294967296', '99999999999999999999', '__proto__'],
].map((text) => Buffer.from(text));
const awkwardWords = ['00000000', 'ffffffff', 'ffffff7f', '7fffffff', '80000000', '0000c07f'].map((hex) =>
  Buffer.from(hex, 'hex'),
);

/**
 * Feeds `parse` the samples, which must parse, then seeded mutations of them. Each must quickly give a
 * value or throw an `InputError`. Assertions about the value go inside `parse`.
 */
export async function fuzz(
  samples: readonly (string | Uint8Array)[],
  parse: (bytes: Uint8Array) => unknown,
): Promise<void> {
  const originals = samples.map((sample) => Buffer.from(sample));
  for (const original of originals) await parse(new Uint8Array(original));

  for (let run = 0; run < fuzzRuns; run++) {
    const random = createRandom(seed, run);
    let bytes: Buffer = pick(originals, random);
    for (let left = 1 + random.below(4); left > 0; left--) bytes = mutate(bytes, originals, random);

    const failure = (what: string, cause?: unknown): Error =>
      new Error(`Run ${run} of seed ${seed} ${what} on ${preview(bytes)}`, { cause });
    const before = process.cpuUsage();
    try {
      await parse(new Uint8Array(bytes));
    } catch (error) {
      if (!isInputError(error)) throw failure('failed', error);
    }
    if (process.cpuUsage(before).user > 1000 * slowestRunMs) throw failure('was too slow');
  }
}

export function pick<Item>(items: readonly Item[], random: Random): Item {
  return items[random.below(items.length)];
}

function mutate(bytes: Buffer, originals: Buffer[], random: Random): Buffer {
  // Half of the changes fall in the first bytes, where headers are.
  const at = random.below(1 + (random.below(2) ? bytes.length : Math.min(bytes.length, 96)));
  const length = 1 + random.below(pick([2, 8, 64], random));
  const replace = (removed: number, inserted: Uint8Array): Buffer =>
    Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + removed)]);
  const donor = pick(originals, random);
  const mutations = [
    () => bytes.subarray(0, at),
    () => replace(length, Buffer.of()),
    () => replace(1, Buffer.of(random.below(256))),
    () => replace(1, Buffer.of(bytes[at] ^ (1 << random.below(8)))),
    () => replace(4, pick(awkwardWords, random)),
    () => replace(0, pick(awkwardTexts, random)),
    () => replace(length % 4, pick(awkwardTexts, random)),
    () => replace(0, Buffer.concat(Array(1 + random.below(50)).fill(bytes.subarray(at, at + length)))),
    () => replace(0, donor.subarray(random.below(donor.length)).subarray(0, 4 * length)),
  ];
  return pick(mutations, random)();
}

function preview(bytes: Buffer): string {
  return `${bytes.length} bytes: ${JSON.stringify(bytes.subarray(0, 600).toString('latin1'))}`;
}
