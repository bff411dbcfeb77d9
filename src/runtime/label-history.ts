import type { Commit, GitFile } from './git';

export interface LabelChange extends Pick<Commit, 'id' | 'author' | 'date' | 'subject'> {
  /** Undefined where the row did not exist, or the file could not be read. */
  old?: string;
  new?: string;
}

/** The commits that changed one cell, newest first. `labelIn` finds it in each version, newest first. */
export async function labelHistory(
  file: GitFile,
  labelIn: (bytes: Uint8Array, fraction: number) => Promise<string | undefined> | string | undefined,
): Promise<LabelChange[]> {
  const commits = await file.log();
  const labels = new Map<string, string | undefined>();
  const blobs = new Set([
    ...commits.map(({ blob }) => blob),
    ...commits.flatMap(({ parentBlobs }) => parentBlobs),
  ]);
  for (const blob of blobs)
    labels.set(blob, await labelIn(await file.readBlob(blob), labels.size / blobs.size));

  const changes: LabelChange[] = [];
  for (const { blob, parentBlobs, isMerge, ...commit } of commits.toReversed()) {
    const label = labels.get(blob);
    // A merge counts only where it overrules the last change, which it does by settling a clash.
    if (isMerge && parentBlobs.every((parent) => labels.get(parent) === label)) continue;
    const old = isMerge ? changes.at(-1)?.new : labels.get(parentBlobs[0]);
    if (label !== old) changes.push({ ...commit, old, new: label });
  }
  return changes.reverse();
}
