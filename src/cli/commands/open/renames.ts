import { relative } from 'node:path';
import { printable } from '../../../base/display-text';
import type { Problem } from '../../../base/problem';
import { loadCorpus } from '../../../corpus/table/corpus';
import { findLeftBehind } from '../../../runtime/renamed-corpus';
import { files } from '../../run';

export async function renameProblems(path: string): Promise<Problem[]> {
  return (await findLeftBehind(files, path)).map(({ from, what, isCertain }) => ({
    line: 1,
    kind: 'renamed',
    message: `The corpus ${isCertain ? 'was' : 'seems to have been'} renamed from ${relative('.', from)}. Its ${what} stayed behind, unused. Add --mend to move them along.`,
    minor: isCertain ? undefined : true,
  }));
}

export async function mendRenames(path: string): Promise<void> {
  // A mistyped name must not inherit anything.
  await loadCorpus(files, { path });
  for (const left of await findLeftBehind(files, path)) {
    await left.move();
    console.error(printable(`${path} has taken along its ${left.what} from ${relative('.', left.from)}.`));
  }
}
