import { range } from 'd3-array';
import type { ContextReport } from '../../../analyses/word-prosody/folder-jobs';
import { toHertz } from '../../../corpus/contours/pitch-scale';
import type { Feature, TrackCurve } from '../../feature';
import { editor } from '../../host/connection';
import { makeMap } from '../../map/make-map';
import { column, rowCount } from '../../state/corpus';
import { chosenMap, tabs } from '../../state/maps';
import { showDialog } from '../../state/panels';
import { startQueue } from '../../state/queue';
import './word-prosody.css';
import { showListeningTest } from './listening-test';
import { ModelReport } from './results';
import { drawn, isWordCorpus, numberIn } from './state';
import { showTuneDialog } from './tune-dialog';
import { WordDetails } from './word-details';

const embeddingsMap = 'Embeddings';

const surprises = {
  title: 'Surprising words',
  description: 'Words spoken unlike their text predicts: focus, contrast, or a mistake.',
  start(): void {
    const values = range(rowCount.value).map((row) => numberIn('surprise', row));
    startQueue({
      title: surprises.title,
      rows: range(values.length)
        .filter((row) => values[row] >= 0)
        .sort((a, b) => values[b] - values[a]),
      explain: (row) => `Surprise ${column('surprise')[row]}: ${column('info')[row]}`,
    });
  },
};

export const feature: Feature = {
  commands: {
    listeningTest: showListeningTest,
    hearWithTune: showTuneDialog,
    async showProsodyModel(report: ContextReport) {
      showDialog(<ModelReport {...report} />);
      // After a new training, the map that is there says that it is out of date, if it can tell.
      const earlier = tabs.value.find(({ name }) => name === embeddingsMap);
      if (earlier) {
        chosenMap.value = earlier.name;
        if (earlier.recipe && earlier.changedRows === undefined) await editor.remakeMap(earlier.name);
        return;
      }
      await makeMap(
        { method: 'tsne', features: 'columns', columns: ['embedding'], durations: false },
        { name: embeddingsMap },
      );
    },
  },
  ItemDetails: ({ row }) => (isWordCorpus.value ? <WordDetails row={row} /> : null),
  queues: () => (isWordCorpus.value ? [surprises] : []),
  trackCurves: { 'Predicted from the text': predictedCurve },
};

function predictedCurve(row: number): TrackCurve[] {
  if (!isWordCorpus.value || drawn.value?.row !== row) return [];
  const { seconds, predictedSemitones, referenceHz } = drawn.value.drawing;
  return [{ timesSeconds: seconds, hertz: predictedSemitones.map((value) => toHertz(value, referenceHz)) }];
}
