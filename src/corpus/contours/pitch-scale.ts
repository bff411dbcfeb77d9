/** ProsoBeast's scale, 240·log2(f0 / reference). */
export const unitsPerSemitone = 20;

export function semitonesAbove(hertz: number, referenceHz: number): number {
  return 12 * Math.log2(hertz / referenceHz);
}

export function toHertz(semitones: number, referenceHz: number): number {
  return referenceHz * 2 ** (semitones / 12);
}

/** Semitones above the reference, for a value as the `f0` column holds it. In Hz, 0 and below are gaps. */
export function toSemitones(written: number, unit: 'hz' | 'normalised', referenceHz: number): number {
  if (unit === 'normalised') return written / unitsPerSemitone;
  return written > 0 ? semitonesAbove(written, referenceHz) : NaN;
}
