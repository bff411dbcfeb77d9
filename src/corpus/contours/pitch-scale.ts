/** ProsoBeast's scale, 240·log2(f0 / reference). */
export const unitsPerSemitone = 20;

/** What the `f0` column may be in. `normalised` is ProsoBeast's scale, in which Tunemap writes too. */
export const pitchUnits = ['hz', 'semitones', 'erb', 'z', 'normalised'] as const;
export type PitchUnit = (typeof pitchUnits)[number];
/** `unknown` if none is stored and the values do not make it plain. */
export type ContourUnit = PitchUnit | 'unknown';

export const unitChoices = [
  { id: 'hz', title: 'Hz' },
  { id: 'semitones', title: 'Semitones', description: 'Semitones, from any reference' },
  { id: 'erb', title: 'ERB', description: 'ERB, on Praat’s scale' },
  { id: 'z', title: 'z-scores', description: 'z-scores, which give shapes but no semitones' },
  {
    id: 'normalised',
    title: 'Twentieths of a semitone',
    description: '20 to a semitone, as Tunemap and ProsoBeast write pitch',
  },
] as const satisfies readonly { id: PitchUnit; title: string; description?: string }[];

export const unitNames: Record<ContourUnit, string> = {
  hz: 'Hz',
  semitones: 'semitones',
  erb: 'ERB',
  z: 'z-scores',
  normalised: 'twentieths of a semitone',
  unknown: 'any unit',
};

/** Semitones may be measured from 1 Hz, and creak may lie three octaves below a reference. */
export const possibleValues: Record<ContourUnit, readonly [lowest: number, highest: number]> = {
  hz: [20, 2500],
  semitones: [-60, 136],
  erb: [0.6, 23],
  z: [-30, 30],
  normalised: [-960, 960],
  unknown: [-5000, 5000],
};

/** A speaker's pitch typically has a standard deviation of three semitones, which is how z-scores are drawn. */
export const valuesPerSemitone = {
  semitones: 1,
  z: 1 / 3,
  normalised: unitsPerSemitone,
  unknown: unitsPerSemitone,
};

/** Whether values in this unit give Hz without a reference. */
export function isAbsolute(unit: ContourUnit): unit is 'hz' | 'erb' {
  return unit === 'hz' || unit === 'erb';
}

/** Whether intervals can be told from values in this unit, and not only shapes. */
export function givesSemitones(unit: ContourUnit): boolean {
  return unit !== 'z' && unit !== 'unknown';
}

/** 999 lies within some units' range, and is a code for a gap far more often than a measurement. */
export function isPossible(value: number, lowest: number, highest: number): boolean {
  return value >= lowest && value <= highest && value !== 999 && value !== -999;
}

/** For a value that is no pitch: whether trackers and statistics programs write it for "missing". */
export function isGapCode(value: number, unit: ContourUnit): boolean {
  return (isAbsolute(unit) && value <= 0) || /^-?(9{2,}|10{2,}|3276[78])$/.test(String(Math.trunc(value)));
}

export function semitonesAbove(hertz: number, referenceHz: number): number {
  return 12 * Math.log2(hertz / referenceHz);
}

export function toHertz(semitones: number, referenceHz: number): number {
  return referenceHz * 2 ** (semitones / 12);
}

/** The ERB scale is Praat's. */
export function valueInHertz(value: number, unit: 'hz' | 'erb'): number {
  if (unit === 'hz') return value;
  const ratio = Math.exp((value - 43) / 11.17);
  return (14680 * ratio - 312) / (1 - ratio);
}

/** Semitones above the reference, for a value as the `f0` column holds it. NaN for one that is no pitch. */
export function toSemitones(written: number, unit: ContourUnit, referenceHz: number): number {
  if (!isPossible(written, ...possibleValues[unit])) return NaN;
  return isAbsolute(unit)
    ? semitonesAbove(valueInHertz(written, unit), referenceHz)
    : written / valuesPerSemitone[unit];
}

/** A value as the `f0` column holds it, moved up by so many octaves. */
export function shiftedByOctaves(written: number, unit: ContourUnit, octaves: number): number {
  if (!isAbsolute(unit)) return written + 12 * octaves * valuesPerSemitone[unit];
  const hertz = valueInHertz(written, unit) * 2 ** octaves;
  return unit === 'hz' ? hertz : 11.17 * Math.log((hertz + 312) / (hertz + 14680)) + 43;
}
