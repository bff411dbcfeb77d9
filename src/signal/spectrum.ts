import { sumBands } from '../numeric/bands';
import { powerSpectra, transformSize } from '../numeric/fft';
import type { Matrix } from '../numeric/matrix';

export interface Framing {
  windowSeconds: number;
  stepSeconds: number;
}

/** Row `i` is centred at `i` steps. Its bins, `binHz` apart from 0, add up to the frame's mean square. */
export interface Spectrogram extends Matrix {
  binHz: number;
}

export const speechFraming: Framing = { windowSeconds: 0.025, stepSeconds: 0.01 };

/** Power spectra under a Hann window. An hour takes 370 MB at 16 kHz, so give long recordings in pieces. */
export function spectrogram(
  { samples, rateHz }: { samples: Float32Array; rateHz: number },
  { windowSeconds, stepSeconds } = speechFraming,
): Spectrogram {
  const length = Math.round(windowSeconds * rateHz);
  const size = transformSize(length);
  const step = stepSeconds * rateHz;
  const starts = new Int32Array(Math.ceil(samples.length / step));
  for (let frame = 0; frame < starts.length; frame++) starts[frame] = Math.round(frame * step - length / 2);

  // The mean square of a Hann window is 3/8, and the bins cover half of the spectrum.
  const gain = Math.sqrt(2 / (size * length * (3 / 8)));
  const window = new Float32Array(length);
  for (let at = 0; at < length; at++) window[at] = gain * Math.sin((Math.PI * at) / length) ** 2;
  return { ...powerSpectra({ samples, starts, window }, size), binHz: rateHz / size };
}

/** A column for each range: the power from its lower edge up to its upper one. */
export function bandPowers(spectra: Spectrogram, rangesHz: readonly (readonly number[])[]): Matrix {
  const bands = rangesHz.map((edges) => {
    const [first, end] = edges.map((hertz) => Math.round(hertz / spectra.binHz));
    return { first, weights: new Float32Array(end - first).fill(1) };
  });
  return sumBands(spectra, bands);
}
