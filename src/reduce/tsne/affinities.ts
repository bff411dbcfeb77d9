import type { Pool } from '../../base/pool';
import tsneKernel from '../../numeric/compiled/tsne';
import { symmetrise, type Graph } from '../graph';
import type { Layout } from '../layout';
import { fittedPerPerplexity, perplexityFor } from './perplexity';

/** The farther half of them carry little weight, and are not worth their time in every step. */
const keptPerPerplexity = 1.5;

/** How strongly each pair of neighbours attracts. The weights sum to the number of rows. */
export async function affinities(pool: Pool, layout: Layout, asked: number): Promise<Graph> {
  const { arena, rows } = layout;
  const perplexity = perplexityFor(asked, rows);
  const neighbours = await layout.neighbours(pool, Math.round(fittedPerPerplexity * perplexity));
  const { count: stride, indices: targets, squaredDistances: weights } = neighbours;
  const count = Math.min(stride, Math.ceil(keptPerPerplexity * perplexity));

  const kernel = arena.load(tsneKernel);
  const scratch = arena.float32(stride + 4);
  for (let first = 0; first < rows * stride; first += stride) {
    kernel.calibrate(weights.byteOffset + 4 * first, stride, Math.log2(perplexity), scratch.byteOffset);
    let total = 0;
    for (let edge = first; edge < first + count; edge++) total += weights[edge];
    for (let edge = first; edge < first + count; edge++) weights[edge] /= 2 * total;
  }
  return symmetrise(arena, { rows, count, stride, targets, weights }, 0);
}
