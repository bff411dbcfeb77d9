import { range, sum } from 'd3-array';
import { unitsPerSemitone } from '../../corpus/contours/pitch-scale';
import { formatNumberList } from '../../formats/number-list';
import { roundTo } from '../../formats/numbers';
import { middleOf } from '../../formats/praat/textgrid';
import { matrixRow } from '../../numeric/matrix';
import type { ModelledSentence } from './models/apply';
import { divide, semitonesAt } from './speech/prosody';
import { positionIn } from './speech/sentences';
import { offsetsOf } from './text/encode';

const contourPoints = 10;
const wordsAround = 4;

/** What a later run replaces. */
export const modelColumns = [
  'surprise',
  'held_out',
  'pause',
  'pause_predicted',
  'dur',
  'dur_predicted',
  'f0_ref',
  'f0',
  'f0_predicted',
  'embedding',
  'embedding_predicted',
] as const;

/** The cells of each word, by column. */
export function wordCells(sentence: ModelledSentence): Record<string, string>[] {
  const { words, prosody, systems, embeddings } = sentence;
  const firstPhones = offsetsOf(words.map(({ phones }) => phones.length));
  return words.map((word, index) => {
    const phones = range(firstPhones[index], firstPhones[index + 1]);
    // Both contours are taken at the same places in the phones, so that they can be compared point by point.
    const positions = divide(word, contourPoints).map(
      (part) => firstPhones[index] + positionIn(word, middleOf(part)),
    );
    const [f0, f0Predicted] = [prosody, systems.predicted].map((source) =>
      formatNumberList(
        positions.map((at) => unitsPerSemitone * semitonesAt(source, at)),
        1,
      ),
    );
    const [dur, durPredicted] = [prosody, systems.predicted].map(({ seconds }) =>
      formatNumberList([sum(phones, (phone) => seconds[phone])], 3),
    );
    const [pause, pausePredicted] = [prosody, systems.predicted].map(({ pauseSeconds }) =>
      formatCell(pauseSeconds[firstPhones[index + 1] - 1], 3),
    );
    const modelled: Record<(typeof modelColumns)[number], string> = {
      surprise: formatCell(sentence.surprises[index], 2),
      held_out: sentence.isHeldOut ? 'yes' : 'no',
      pause,
      pause_predicted: pausePredicted,
      dur,
      dur_predicted: durPredicted,
      f0_ref: formatCell(sentence.referenceHz, 1),
      f0,
      f0_predicted: f0Predicted,
      embedding: formatNumberList(matrixRow(embeddings.spoken, index), 2),
      embedding_predicted: formatNumberList(matrixRow(embeddings.predicted, index), 2),
    };
    const marked = words.map(({ spelling }, at) => (at === index ? `[${spelling}]` : spelling));
    const info = marked.slice(Math.max(0, index - wordsAround), index + wordsAround + 1).join(' ');
    return { info, ...modelled };
  });
}

function formatCell(value: number, decimals: number): string {
  return Number.isNaN(value) ? '' : String(roundTo(value, decimals));
}
