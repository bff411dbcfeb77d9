import { InputError } from '../../../base/errors';

export function tooFewLabels(path: string, column: string): InputError {
  return new InputError(
    `${path} needs at least two different labels in "${column}", on rows with a contour, to learn from.`,
  );
}
