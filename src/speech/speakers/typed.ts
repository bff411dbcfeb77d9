// Which of a corpus's speakers only follow from the names of its files, and which somebody has given.
import { greatest, group } from 'd3-array';
import { recordingCheckColumn } from '../../corpus/contours/checksum';
import { speakerFinder } from '../../corpus/recordings/names';
import { speakerPerFile } from '../../corpus/settings/speaker-option';
import { speakerColumn } from '../../corpus/table/speaker-column';
import type { Recording } from '../recording';
import type { LinkedRows } from '../rows/linked-rows';
import { candidatePatterns } from './names';
import { isPattern, speakerNamer } from './rule';

const speakerIn = (rows: LinkedRows, row: number): string => rows.cell(row, speakerColumn).trim();

/** The rule that gives most of these speakers, if one does. */
export function ruleBehind(named: readonly { file: string; speaker: string }[]): string | undefined {
  if (named.length === 0) return undefined;
  const rules = [...candidatePatterns(named.map(({ file }) => file)), speakerPerFile].map((rule) => {
    const nameOf = speakerNamer(rule);
    return { rule, count: named.filter(({ file, speaker }) => nameOf(file) === speaker).length };
  });
  const best = greatest(rules, ({ count }) => count);
  return best && best.count >= named.length / 2 ? best.rule : undefined;
}

/** A name counts as typed unless it is what the rule that filled the corpus gives, and still can give. */
export function typedTest(rule: string | undefined, rows?: LinkedRows): (row: number) => boolean {
  if (!rows) return () => false;
  const nameOf = rule === undefined ? undefined : speakerNamer(rule);
  const hidden = isPattern(rule) ? hiddenByRenaming(rule, rows) : undefined;
  return (row) => {
    const cell = speakerIn(rows, row);
    return cell !== '' && (cell !== nameOf?.(rows.corpus.file(row)) || !!hidden?.has(row));
  };
}

/** The rows whose new names, such as those of a blind test, show no speaker, or would split or join speakers. */
function hiddenByRenaming(pattern: string, rows: LinkedRows): Set<number> {
  const find = speakerFinder(pattern);
  const known = new Set<string | undefined>(rows.present.map((row) => speakerIn(rows, row)));
  const strangers = rows.present
    .filter((row) => rows.linkOf(row) === 'renamed')
    .map((row) => ({ row, before: speakerIn(rows, row), after: find(rows.recordingOf(row)?.file ?? '') }))
    .filter(({ after }) => !known.has(after));
  const namesOf = (from: 'before' | 'after', to: 'before' | 'after') =>
    group(
      strangers,
      (names) => names[from],
      (names) => names[to],
    );
  const [splits, joins] = [namesOf('before', 'after'), namesOf('after', 'before')];
  return new Set(
    strangers
      .filter(({ before, after }) => !after || splits.get(before)?.size !== 1 || joins.get(after)?.size !== 1)
      .map(({ row }) => row),
  );
}

/** The one speaker of each recording to which a corpus gives one that the names do not show. */
export function givenSpeakers(rows: LinkedRows, recordings: readonly Recording[]): Map<Recording, string> {
  const named = recordings.flatMap((recording) => {
    // Imported turns may leave somebody out, and number each recording's speakers afresh.
    const own = rows
      .rowsOf(recording)
      .filter((row) => !rows.corpus.stretch(row) || rows.checkIn(row, recordingCheckColumn) !== '');
    const [speaker, other] = new Set(own.map((row) => speakerIn(rows, row)));
    return speaker && other === undefined
      ? { recording, row: own[0], file: rows.corpus.file(own[0]), speaker }
      : [];
  });
  const isTyped = typedTest(ruleBehind(named), rows);
  return new Map(
    named.filter(({ row }) => isTyped(row)).map(({ recording, speaker }) => [recording, speaker]),
  );
}
