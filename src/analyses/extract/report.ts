import { groups } from 'd3-array';
import { oneSpeaker, speakerPerFile } from '../../corpus/settings/extraction';
import { splitName } from '../../corpus/recordings/names';
import { speakerFinder } from '../../corpus/recordings/recording-index';
import { foldName } from '../../formats/fold-name';
import { counted } from '../../base/display-text';
import type { Row, Skipped } from './rows';
import type { SpeakerRule } from './speakers';
import type { Written } from './write-rows';

export interface ExtractReport {
  recordingCount: number;
  /** The rows that have a contour from this run. If there are none, nothing was written. */
  rowCount: number;
  skipped: Skipped[];
  /** What was guessed, changed or could not be joined, a sentence each. */
  notes: string[];
}

const namesShown = 6;

const guessesWithoutNames = new Map([
  [oneSpeaker, 'The names show no speaker, so all recordings are taken to be of one.'],
  [
    speakerPerFile,
    'The names show no speaker and the voices differ, so each recording is taken to have its own.',
  ],
]);

export function describeSpeakers(rows: readonly Row[], { origin, rule }: SpeakerRule): string[] {
  const guess = guessesWithoutNames.get(rule ?? '');
  if (guess) return origin === 'guessed' ? [guess] : [];

  const speakers = [...new Set(rows.map(({ speaker }) => speaker))];
  const listed =
    speakers.slice(0, namesShown).join(', ') + (speakers.length > namesShown ? ' and others' : '');
  const source = {
    given: `by the pattern ${rule}`,
    guessed: `guessed with the pattern ${rule}`,
    column: `from the speaker column${rule ? `, or else by the pattern ${rule}` : ''}`,
  }[origin];
  const find = speakerFinder(rule);
  const unknown = rows.filter(({ file, speaker }) => speaker === splitName(file).stem && !find(file));
  const notes = [`${counted(speakers.length, 'speaker')} (${listed}), ${source}`];
  for (const [, spellings] of groups(speakers, foldName)) {
    if (spellings.length > 1) notes.push(`"${spellings.join('" and "')}" count as different speakers.`);
  }
  if (unknown.length > 0) {
    notes.push(
      `No speaker is known for ${counted(unknown.length, 'row')}, such as ${unknown[0].file}. Each such recording is normalised by itself.`,
    );
  }
  return notes;
}

export function describeUpdate({ added, updated, kept, leftOver, differing }: Written): string[] {
  return [
    `${counted(added, 'row')} added, ${counted(updated, 'contour')} updated. Labels, corrections and other columns are kept.`,
    ...(kept > 0
      ? [
          `${counted(kept, 'contour')} that you or another program wrote stayed. Empty an f0 cell to have it sampled again.`,
        ]
      : []),
    ...(leftOver > 0
      ? [`${counted(leftOver, 'earlier row')} could not be made again, but stayed in the corpus.`]
      : []),
    ...(differing > 0
      ? [
          `The joined table differs from the corpus in ${counted(differing, 'cell')}. The corpus's values stay.`,
        ]
      : []),
  ];
}
