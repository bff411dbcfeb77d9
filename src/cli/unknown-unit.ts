import { printable } from '../base/display-text';
import { pitchUnits } from '../corpus/contours/pitch-scale';

export function unknownUnitNote(corpusPath: string): string {
  return printable(
    `The unit of the pitch values is not known, so there are no semitones or Hz. Store it with "tunemap unit ${corpusPath} ${pitchUnits.join('|')}".`,
  );
}
