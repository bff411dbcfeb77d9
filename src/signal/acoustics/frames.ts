import { pairs, range } from 'd3-array';
import { semitonesAbove } from '../../corpus/contours/pitch-scale';
import type { Sound } from '../../formats/audio/sound';
import { logarithms } from '../../numeric/bands';
import type { Matrix } from '../../numeric/matrix';
import { decibelsPerLog, logMelSpectra, mfcc, powerFloor } from '../mfcc';
import { pitchAt, type PitchTrack } from '../pitch/track';
import { bandPowers, spectrogram, speechFraming, type Spectrogram } from '../spectrum';
import { voiceQuality, type VoiceQuality } from './voice-quality';

/** Descriptors of every 10 ms, from time 0. Only `levelDb` depends on the gain. */
export interface AcousticFrames extends VoiceQuality {
  /** Relative to full scale. */
  levelDb: Float32Array;
  /** Above 100 Hz. NaN where unvoiced. */
  semitones: Float32Array;
  voicing: Float32Array;
  /** The spectrum's tilt: power from 1 to 5 kHz against that below. It rises with vocal effort. */
  alphaRatioDb: Float32Array;
  /** How much the shape of the spectrum has changed since the frame before. */
  flux: Float32Array;
  /** Each band's share of the power. */
  bandsDb: Float32Array[];
  /** MFCCs from c1. */
  cepstrum: Float32Array[];
}

export const acousticRateHz = 16000;

const bandEdgesHz = [50, 200, 350, 500, 750, 1000, 1400, 2000, 2800, 3800, 5000, 6300, 7600];
const melBands = 26;
const cepstralCount = 14;

/** `sound` is at `acousticRateHz`, and the track's times count from its start. */
export function describeFrames(sound: Sound, track: PitchTrack): AcousticFrames {
  const spectra = spectrogram(sound);
  const f0Hz = new Float32Array(spectra.rows);
  const voicing = new Float32Array(spectra.rows);
  for (let frame = 0; frame < spectra.rows; frame++) {
    const seconds = frame * speechFraming.stepSeconds;
    f0Hz[frame] = pitchAt(track, seconds);
    voicing[frame] = track.voicing[Math.round((seconds - track.startSeconds) / track.stepSeconds)] ?? 0;
  }

  const [levelDb, lowDb, highDb, ...bandsDb] = bandLevels(spectra, [
    [50, 7600],
    [50, 1000],
    [1000, 5000],
    ...pairs(bandEdgesHz),
  ]);
  const cepstrum = columnsOf(mfcc(logMelSpectra(spectra, { bands: melBands }), cepstralCount + 1)).slice(1);
  return {
    levelDb,
    semitones: f0Hz.map((hz) => semitonesAbove(hz, 100)),
    voicing,
    alphaRatioDb: difference(highDb, lowDb),
    flux: stepLengths(cepstrum),
    bandsDb: bandsDb.map((band) => difference(band, levelDb)),
    cepstrum,
    ...voiceQuality(sound, f0Hz),
  };
}

function bandLevels(spectra: Spectrogram, rangesHz: number[][]): Float32Array[] {
  return columnsOf(logarithms(bandPowers(spectra, rangesHz), powerFloor), decibelsPerLog);
}

function columnsOf({ rows, columns, data }: Matrix, scale = 1): Float32Array[] {
  return range(columns).map((column) => {
    const values = new Float32Array(rows);
    for (let row = 0; row < rows; row++) values[row] = scale * data[row * columns + column];
    return values;
  });
}

function difference(values: Float32Array, subtracted: Float32Array): Float32Array {
  const result = new Float32Array(values.length);
  for (let frame = 0; frame < values.length; frame++) result[frame] = values[frame] - subtracted[frame];
  return result;
}

function stepLengths(series: Float32Array[]): Float32Array {
  const squares = new Float32Array(series[0].length);
  for (const values of series) {
    for (let frame = 1; frame < values.length; frame++)
      squares[frame] += (values[frame] - values[frame - 1]) ** 2;
  }
  return squares.map(Math.sqrt);
}
