import { join, parse } from 'node:path';

/** What listeners have answered about a corpus, each kind in a table beside it. */
export const answerKinds = ['pairs', 'ratings'] as const;

export function answersPath(corpusPath: string, kind: (typeof answerKinds)[number]): string {
  const { dir, name, base } = parse(corpusPath);
  // Ratings are named after the whole file unless it ends as a table does.
  const stem = kind === 'pairs' ? name : base.replace(/\.[ct]sv$/i, '');
  return join(dir, `${stem}.${kind}.csv`);
}
