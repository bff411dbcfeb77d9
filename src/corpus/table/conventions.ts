import { isFolderNotAllowed, isInputError } from '../../base/errors';
import type { Files } from '../../base/files';
import type { PitchUnit } from '../contours/pitch-scale';
import type { LabelDefinition } from '../labels/definition';
import { readLabelSet } from '../labels/label-set';
import { emptiesNa } from '../labels/missing';
import { readPitchUnit } from '../settings/settings';

/** What the files beside a corpus say about how to read its cells. */
export interface Conventions {
  /** They decide where `NA` is a label. */
  definitions: readonly LabelDefinition[];
  pitchUnit?: PitchUnit;
}

export async function readConventions(files: Files, corpusPath: string): Promise<Conventions> {
  const [definitions = [], pitchUnit] = await Promise.all([
    readLabelSet(files, corpusPath).catch(passOver),
    readPitchUnit(files, corpusPath).catch(passOver),
  ]);
  return { definitions, pitchUnit };
}

/** Equal for conventions by which a corpus with these columns reads the same. */
export function readingOf({ definitions, pitchUnit }: Conventions, columns: readonly string[]): string {
  return JSON.stringify([pitchUnit, columns.filter((column) => emptiesNa(definitions, column))]);
}

/** A corpus opens though a file beside it is damaged or out of reach. The editor and `check` report that file. */
function passOver(error: unknown): undefined {
  if (isInputError(error) || isFolderNotAllowed(error)) return undefined;
  throw error;
}
