/** One channel, with full scale at ±1. */
export interface Sound {
  samples: Float32Array;
  rateHz: number;
}

export interface Stretch {
  startSeconds: number;
  endSeconds: number;
}

export function joinSamples(blocks: readonly Float32Array[]): Float32Array {
  const samples = new Float32Array(blocks.reduce((count, block) => count + block.length, 0));
  let offset = 0;
  for (const block of blocks) {
    samples.set(block, offset);
    offset += block.length;
  }
  return samples;
}
