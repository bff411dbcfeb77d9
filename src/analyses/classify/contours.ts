import { orReason } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { defaultExtraction } from '../../corpus/settings/extraction';
import { parseCorpus, type Corpus } from '../../corpus/table/corpus';
import { formatTable, type CellValue } from '../../formats/csv/write';
import { contourCells } from '../../signal/sampling/cells';
import { sampleContour } from '../../signal/sampling/sample';
import { CorpusCorrections, surveyCorpus } from '../../speech/corpus';
import { trackWithin } from '../../speech/tracks';

/** The same rows with contours as `extract` makes them by default. One with too little voice gets an empty contour. */
export async function measureContours(
  corpus: Corpus,
  names: readonly string[],
  context: JobContext,
): Promise<Corpus> {
  const speakers = names.map((name) => name || undefined);
  const { parts } = await surveyCorpus(corpus, { speakers }, { ...context, progress: () => undefined });
  const recordings = parts.map(({ recording }) => recording);
  const corrections = await CorpusCorrections.read(context.files, corpus.path, recordings, corpus);
  const table = corpus.files.map((_, row): CellValue[] => [row]);
  await Promise.all(
    parts.map(async ({ recording, channel, rows, survey, voice }) => {
      const track = await corrections.applyTo(
        await trackWithin(survey, voice, context.pool),
        recording,
        channel,
      );
      for (const row of rows) {
        const contour = await orReason(() =>
          sampleContour(track, { stretch: corpus.stretch(row) }, defaultExtraction),
        );
        if ('reason' in contour) continue;
        const { f0, dur, intensity } = contourCells(contour, voice.referenceHz);
        table[row].push(voice.referenceHz, f0, dur, intensity);
      }
    }),
  );
  return parseCorpus(
    Buffer.from(formatTable(['file', 'f0_ref', 'f0', 'dur', 'intensity'], table)),
    corpus.path,
  );
}
