// What the subcommands of `accents` print.
import type { AccentsEvaluation } from '../../../analyses/accents/evaluate';
import type { LabelledSyllable } from '../../../analyses/accents/label';
import type { Skipped } from '../../../speech/recording';
import { noTone, toneKinds } from '../../../analyses/accents/settings';
import { formatReport } from '../../../formats/csv/write';
import { roundTo } from '../../../formats/numbers';
import { percent, printable } from '../../../base/display-text';
import { alignColumns, formatEvaluation } from '../../evaluation-report';

const featuresShown = 10;
const skippedShown = 20;

export function reportSkipped(skipped: readonly Skipped[]): void {
  for (const { file, reason } of skipped.slice(0, skippedShown))
    console.error(printable(`Skipped ${file}: ${reason}`));
  if (skipped.length > skippedShown) console.error(`Skipped ${skipped.length - skippedShown} more.`);
}

export function formatSyllables(syllables: readonly LabelledSyllable[], withConfidence = false): string {
  const rated = withConfidence ? toneKinds : [];
  return formatReport(
    ['file', 'start', 'end', ...toneKinds, ...rated.map((kind) => `${kind}_confidence`)],
    syllables.map((syllable) => [
      syllable.file,
      syllable.startSeconds,
      syllable.endSeconds,
      ...toneKinds.map((kind) => (syllable[kind]?.label === noTone ? '' : syllable[kind]?.label)),
      ...rated.map((kind) => syllable[kind] && roundTo(syllable[kind].confidence, 3)),
    ]),
  );
}

export function formatResult({ split, kinds }: AccentsEvaluation): string {
  const sections = kinds.flatMap(({ kind, syllables, stressed, words, importances }) => {
    const units = Object.entries({ syllable: syllables, 'stressed syllable': stressed, word: words });
    const features = importances
      .slice(0, featuresShown)
      .map(({ feature, share }) => [printable(feature), percent(share)]);
    return [
      ...units.flatMap(([unit, scores]) =>
        scores ? [`== ${kind}, by ${unit}`, formatEvaluation(scores)] : [],
      ),
      `== ${kind}, most important features`,
      alignColumns([['Feature', 'Share'], ...features]),
    ];
  });
  return [`Each ${split} is tested by a model that did not see that ${split}.`, ...sections].join('\n\n');
}
