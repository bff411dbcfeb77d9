/** As in van der Maaten (2014), each Gaussian is fitted to this many neighbours per unit of perplexity. */
export const fittedPerPerplexity = 3;

/** The one that was asked for, unless there are too few rows for it. */
export function perplexityFor(asked: number, rows: number): number {
  return Math.max(Math.min(asked, (rows - 1) / fittedPerPerplexity), 1.5);
}
