import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import type { Result } from '../../formats/results';

/** A file can be reached through a link or in another case, so it is known by its size and time of change. */
export async function refuseToOverwrite(
  files: Files,
  outputs: readonly Result[],
  originals: readonly string[],
): Promise<void> {
  const identify = async (path: string): Promise<string | undefined> => {
    const info = await files.stat(path);
    return info && `${info.size} ${info.modifiedMs}`;
  };
  const known = new Set<string | undefined>();
  for (const path of originals) known.add(await identify(path));
  known.delete(undefined);
  for (const { path } of outputs) {
    if (known.has(await identify(path)))
      throw new InputError(`The export would replace ${path}, which it is made from. Choose another place.`);
  }
}
