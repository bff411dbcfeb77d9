import { max } from 'd3-array';
import type { JobContext } from '../../base/job';
import { withSpeech } from '../../signal/channels/read';
import type { Sound, Stretch } from '../../formats/audio/sound';
import { matrixRow } from '../../numeric/matrix';
import { valueAt } from '../../numeric/series';
import { resample } from '../../signal/resample';
import { spectrogram } from '../../signal/spectrum';

export interface PictureRequest {
  path: string;
  channel?: number;
  stretch: Stretch;
  columns: number;
  /** The frequency of each row of the spectrogram, from the top. */
  rowsHz: Float32Array;
  /** A broad band shows formants and pulses, a narrow one harmonics. */
  band: keyof typeof bands;
}

export interface SoundPicture {
  stretch: Stretch;
  /** The waveform's least and greatest sample in each column, with its peak at 1. */
  troughs: Float32Array;
  crests: Float32Array;
  /** Row by row, from 0 for black to 255. */
  shades: Uint8Array;
}

/** The broad band is Praat's: an effective window of 5 ms, 6 dB of emphasis an octave. */
const bands = {
  broad: { windowSeconds: 0.007, rateHz: 12000, emphasis: 2 },
  narrow: { windowSeconds: 0.05, rateHz: 8000, emphasis: 0 },
};
const rangeDb = 50;
/** Frames near the edges see the sound beyond them. */
const marginSeconds = 0.03;

export async function pictureSound(request: PictureRequest, { files }: JobContext): Promise<SoundPicture> {
  const { stretch, columns } = request;
  const columnSeconds = (stretch.endSeconds - stretch.startSeconds) / columns;
  const startSeconds = Math.max(0, stretch.startSeconds - marginSeconds);
  const sound = await withSpeech(files, request, (recording) =>
    recording.read({ startSeconds, endSeconds: stretch.endSeconds + marginSeconds }),
  );
  const timeOf = (column: number): number => stretch.startSeconds - startSeconds + column * columnSeconds;
  return { stretch, ...outline(sound, columns, timeOf), shades: shade(sound, request, timeOf) };
}

function outline({ samples, rateHz }: Sound, columns: number, timeOf: (column: number) => number) {
  const troughs = new Float32Array(columns).fill(Infinity);
  const crests = new Float32Array(columns).fill(-Infinity);
  for (let column = 0; column < columns; column++) {
    for (let at = Math.floor(timeOf(column) * rateHz); at <= Math.ceil(timeOf(column + 1) * rateHz); at++) {
      troughs[column] = Math.min(troughs[column], samples[at] ?? 0);
      crests[column] = Math.max(crests[column], samples[at] ?? 0);
    }
  }
  const peak = Math.max(max(crests) ?? 0, max(troughs, Math.abs) ?? 0) || 1;
  return { troughs: troughs.map((sample) => sample / peak), crests: crests.map((sample) => sample / peak) };
}

function shade(
  sound: Sound,
  { columns, rowsHz, band }: PictureRequest,
  timeOf: (column: number) => number,
): Uint8Array {
  const { windowSeconds, rateHz, emphasis } = bands[band];
  const stepSeconds = Math.max(timeOf(1) - timeOf(0), windowSeconds / 16);
  const spectra = spectrogram(resample(sound, rateHz), { windowSeconds, stepSeconds });
  const powers = new Float32Array(rowsHz.length * columns);
  for (let column = 0; column < columns; column++) {
    const frame = Math.round(timeOf(column + 0.5) / stepSeconds);
    if (frame < 0 || frame >= spectra.rows) continue;
    const spectrum = matrixRow(spectra, frame);
    rowsHz.forEach((hertz, row) => {
      powers[row * columns + column] =
        valueAt(spectrum, hertz / spectra.binHz) * (hertz + spectra.binHz) ** emphasis;
    });
  }
  const strongest = max(powers) || 1;
  return Uint8Array.from(powers, (power) => Math.min(255, (-2550 * Math.log10(power / strongest)) / rangeDb));
}
