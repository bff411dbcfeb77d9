import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { range } from 'd3-array';
import * as z from 'zod';
import { InputError } from '../../../base/errors';
import type { JobContext } from '../../../base/job';
import { defineTask, runAll } from '../../../base/pool';
import type { ModelAccess, OnnxSession, PublishedModel } from '../../../base/pretrained';
import { parseJson } from '../../../formats/json';
import { splitPunctuation } from '../speech/transcripts';
import type { Text } from './syntax';

const miniLm: PublishedModel = {
  repository: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  megabytes: 91,
};
const graphFile = 'onnx/model.onnx';
const sentencesPerTask = 50;
/** With these two limits and the punctuation, a window stays within BERT's 512 positions. */
const windowWords = 60;
const mostPieces = 6;

/** A run of pieces, and the pieces of each of its words without their punctuation. */
interface Window {
  ids: number[];
  words: [start: number, end: number][];
}

/** For each word of each text, the mean of its pieces in the last layer of a BERT-type encoder. */
export async function bertFeatures(
  texts: readonly Text[],
  access: ModelAccess,
  context: JobContext<never>,
  onProgress: (fraction: number) => void,
): Promise<Float32Array[]> {
  const read = (file: string): Promise<Uint8Array> => context.pretrained.read(miniLm, access, file);
  const tokenizer = new Tokenizer(
    parseJson(await read('tokenizer.json'), 'tokenizer.json', z.looseObject({ model: z.looseObject({}) })),
    {},
  );
  await read(graphFile);
  const parts = range(0, texts.length, sentencesPerTask).map((start) => ({
    access,
    windows: texts.slice(start, start + sentencesPerTask).flatMap((text) => windowsOf(text, tokenizer)),
  }));
  return (await runAll(context.pool, encodeWindows, parts, onProgress)).flat();
}

function windowsOf({ words }: Text, tokenizer: Tokenizer): Window[] {
  const [opening, closing] = tokenizer.encode('').ids;
  const piecesOf = (text: string, most: number): number[] =>
    text ? tokenizer.encode(text, { add_special_tokens: false }).ids.slice(0, most) : [];
  return range(0, words.length, windowWords).map((first) => {
    const ids = [opening];
    const spans = words.slice(first, first + windowWords).map(({ spelling }): [number, number] => {
      const { before, bare, after } = splitPunctuation(spelling);
      const start = ids.push(...piecesOf(before, 1));
      const end = ids.push(...piecesOf(bare, mostPieces));
      ids.push(...piecesOf(after, 1));
      return [start, end];
    });
    return { ids: [...ids, closing], words: spans };
  });
}

const encodeWindows = defineTask(
  'word-prosody.bert',
  async ({ access, windows }: { access: ModelAccess; windows: Window[] }, { files, cache, pretrained }) => {
    const model = access.modelFolder ? await files.contentHash(join(access.modelFolder, graphFile)) : miniLm;
    return cache.remember(['bert', 1, model, windows], async () => {
      const session = await pretrained.open([model], () => pretrained.read(miniLm, access, graphFile));
      const vectors: Float32Array[] = [];
      for (const window of windows) vectors.push(...(await encodeWindow(session, window)));
      return vectors;
    });
  },
);

async function encodeWindow(session: OnnxSession, { ids, words }: Window): Promise<Float32Array[]> {
  const values: Record<string, number[]> = { input_ids: ids, attention_mask: ids.map(() => 1) };
  const inputs = session.inputNames.map((name) => {
    const data = BigInt64Array.from(values[name] ?? ids.map(() => 0), BigInt);
    return [name, { data, dims: [1, ids.length] }] as const;
  });
  const { data, dims } = await session.run(Object.fromEntries(inputs));
  if (dims.length !== 3) throw new InputError('The pretrained model does not give a vector for each token.');
  const width = dims[2];
  return words.map(([start, end]) => {
    const vector = new Float32Array(width);
    for (let at = start * width; at < end * width; at++) vector[at % width] += data[at] / (end - start);
    return vector;
  });
}
