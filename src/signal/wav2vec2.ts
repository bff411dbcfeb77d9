import { join } from 'node:path';
import { range } from 'd3-array';
import { InputError } from '../base/errors';
import type { Files } from '../base/files';
import type { ModelAccess, OnnxSession, Pretrained, PublishedModel } from '../base/pretrained';
import { formatOnnx, type OnnxNode } from '../formats/onnx';
import { readSafetensors } from '../formats/safetensors';
import { createMatrix, type Matrix } from '../numeric/matrix';

/** Only the convolutional feature encoder (Baevski and others 2020) is read, a twentieth of the model. */
const wav2vec2Model: PublishedModel = {
  repository: 'facebook/wav2vec2-base-960h',
  revision: '22aad52d435eb6dbaf354bdad9b0da84ce7d6156',
  megabytes: 17,
};
export const wav2vec2StepSeconds = 0.02;

const weightsFile = 'model.safetensors';
const channels = 512;
const strides = [5, 2, 2, 2, 2, 2, 2];
const stepSamples = 320;
const frameSamples = 400;
/** The first layer's output takes 6.5 MB a second. */
const framesPerPiece = 500;

/** For cache keys. */
export async function wav2vec2Identity(files: Files, { modelFolder }: ModelAccess): Promise<string> {
  return modelFolder === undefined
    ? wav2vec2Model.revision
    : files.contentHash(join(modelFolder, weightsFile));
}

export function openWav2vec2(pretrained: Pretrained, access: ModelAccess): Promise<OnnxSession> {
  return pretrained.open([wav2vec2Model, access.modelFolder], async () => {
    const nodes = encoderNodes();
    const weights = await readSafetensors(
      (part) => pretrained.read(wav2vec2Model, access, weightsFile, part),
      weightsFile,
      nodes.flatMap(({ inputs }) => inputs.slice(1)),
    );
    return formatOnnx({ input: nodes[0].inputs[0], nodes, weights });
  });
}

/** A row of 512 features for each 20 ms of `samples`, which are at 16 kHz. */
export async function wav2vec2Frames(session: OnnxSession, samples: Float32Array): Promise<Matrix> {
  const count = Math.max(0, Math.floor((samples.length - frameSamples) / stepSamples) + 1);
  const frames = createMatrix(count, channels);
  const pieces = Math.ceil(count / framesPerPiece);
  for (let piece = 0; piece < pieces; piece++) {
    const [first, end] = [piece, piece + 1].map((edge) => Math.round((edge * count) / pieces));
    const data = standardised(samples.subarray(first * stepSamples, (end - 1) * stepSamples + frameSamples));
    const output = await session.run({ [session.inputNames[0]]: { data, dims: [1, 1, data.length] } });
    if (output.data.length !== (end - first) * channels) {
      throw new InputError(`${weightsFile} is not of the same design as ${wav2vec2Model.repository}.`);
    }
    frames.data.set(output.data, first * channels);
  }
  return frames;
}

/**
 * Three values for each column: the offset of its regression line over time, the line's mean squared error,
 * and the share of frames above a quarter of its range. Use `rowRange` for a window. NaN without frames.
 */
export function summariseWav2vec2({ rows, columns, data }: Matrix): Float32Array {
  const summary = new Float32Array(3 * columns);
  const middle = (rows - 1) / 2;
  const timeSquares = (rows * (rows * rows - 1)) / 12;
  for (let column = 0; column < columns; column++) {
    let [sum, squares, products, lowest, highest] = [0, 0, 0, Infinity, -Infinity];
    for (let row = 0; row < rows; row++) {
      const value = data[row * columns + column];
      sum += value;
      squares += value * value;
      products += value * (row - middle);
      lowest = Math.min(lowest, value);
      highest = Math.max(highest, value);
    }
    const level = lowest + (highest - lowest) / 4;
    let above = 0;
    for (let row = 0; row < rows; row++) if (data[row * columns + column] > level) above++;
    const slope = rows > 1 ? products / timeSquares : 0;
    const error = (squares - (sum * sum) / rows - slope * products) / rows;
    summary.set([sum / rows - slope * middle, error, above / rows], 3 * column);
  }
  return summary;
}

/** Each node takes the output of the one before, and the weights that it names. */
function encoderNodes(): OnnxNode[] {
  const layer = (index: number): string => `wav2vec2.feature_extractor.conv_layers.${index}`;
  const norm = (operator: string, owner: string) => ({
    operator,
    inputs: [`${owner}.layer_norm.weight`, `${owner}.layer_norm.bias`],
  });
  const steps: Omit<OnnxNode, 'output'>[] = [
    ...range(strides.length).flatMap((index) => [
      {
        operator: 'Conv',
        inputs: [`${layer(index)}.conv.weight`],
        attributes: { strides: [strides[index]] },
      },
      ...(index === 0 ? [norm('InstanceNormalization', layer(0))] : []),
      { operator: 'Gelu', inputs: [] },
    ]),
    { operator: 'Transpose', inputs: [], attributes: { perm: [0, 2, 1] } },
    norm('LayerNormalization', 'wav2vec2.feature_projection'),
  ];
  return steps.map((step, at) => ({ ...step, inputs: [`x${at}`, ...step.inputs], output: `x${at + 1}` }));
}

/** The model was trained on sound with a mean of 0 and a variance of 1. */
function standardised(samples: Float32Array): Float32Array {
  const mean = samples.reduce((sum, value) => sum + value, 0) / samples.length;
  const variance = samples.reduce((sum, value) => sum + (value - mean) ** 2, 0) / samples.length;
  const deviation = Math.sqrt(variance + 1e-7);
  return samples.map((value) => (value - mean) / deviation);
}
