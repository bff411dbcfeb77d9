import { counted } from '../../base/display-text';
import { setAsideColumn, type Changes } from './renewal';

const filesNamed = 10;

/** A sentence each. */
export function describeUpdate(added: number, changes: Changes): string[] {
  const { updated, typed, unchecked, removed, stale, differing, renamed, replaced, setAside } = changes;
  const renames = Array.from(renamed, ([from, to]) => `${from} is now ${to}`);
  return [
    `${counted(added, 'row')} added, ${counted(updated, 'contour')} updated. Labels, corrections and other columns are kept.`,
    renamed.size > 0 &&
      `The rows of ${counted(renamed.size, 'renamed recording')} have followed: ${listed(renames)}.`,
    replaced.size > 0 &&
      `${counted(replaced.size, 'recording has', 'recordings have')} been replaced by another take, so check the labels: ${listed([...replaced])}.`,
    setAside > 0 &&
      `The pitch corrections of ${counted(setAside, 'row')} were made on the earlier take, and are set aside in the column ${setAsideColumn}.`,
    typed > 0 &&
      `${counted(typed, 'contour')} that you or another program wrote stayed. Empty an f0 cell to have it sampled again.`,
    unchecked > 0 &&
      `${counted(unchecked, 'contour')} stayed as before, because nothing shows whether you changed them. Empty an f0 cell to have it sampled again.`,
    removed > 0 && `${counted(removed, 'earlier row')} that nobody had changed no longer applied, and went.`,
    stale > 0 && `${counted(stale, 'earlier row')} could not be made again, but stayed in the corpus.`,
    differing > 0 &&
      `The joined table or tier differs from the corpus in ${counted(differing, 'cell')}. The corpus's values stay.`,
  ].filter((note) => note !== false);
}

function listed(names: readonly string[]): string {
  const more = names.length - filesNamed;
  return names.slice(0, filesNamed).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
