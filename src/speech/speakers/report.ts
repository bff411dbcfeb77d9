import { groups } from 'd3-array';
import { counted } from '../../base/display-text';
import { speakerFinder } from '../../corpus/recordings/names';
import { oneSpeaker } from '../../corpus/settings/speaker-option';
import { foldName } from '../../formats/fold-name';
import type { Grouping } from './guess';
import { isPattern } from './rule';

interface Assigned {
  file: string;
  speaker: string;
  /** By a table or by known turns, and not by the grouping. */
  isNamed: boolean;
}

const namesShown = 6;

/** How the speakers were found, and what looks wrong about them, a sentence each. */
export function describeSpeakers(
  units: readonly Assigned[],
  grouping: Grouping = {},
  isGiven = false,
): string[] {
  const { rule, column } = grouping;
  const others = units.filter(({ isNamed }) => !isNamed);
  const speakers = [...new Set(units.map(({ speaker }) => speaker))];
  const listed = speakers.slice(0, namesShown).map((name) => name || 'unnamed');
  const count = `${counted(speakers.length, 'speaker')} (${listed.join(', ')}${speakers.length > namesShown ? ' and others' : ''})`;
  const notes: string[] = [];
  if (others.length < units.length) {
    const rest = isPattern(rule) && others.length > 0 ? `, or else by the pattern ${rule}` : '';
    notes.push(`${count}, from the speaker column or known turns${rest}`);
  } else if (column !== undefined) notes.push(`${count}, from the column "${column}"`);
  else if (isPattern(rule)) notes.push(`${count}, ${isGiven ? 'by' : 'guessed with'} the pattern ${rule}`);

  if (!isGiven && others.length > 0 && rule !== undefined && !isPattern(rule)) {
    const which =
      others.length < units.length ? `the other recordings, such as ${others[0].file},` : 'the recordings';
    notes.push(
      rule === oneSpeaker
        ? `Nothing tells speakers apart, so ${which} are taken to be of one.`
        : `The names show no speaker and the voices differ, so ${which} are taken to have one each.`,
    );
  }
  for (const [, spellings] of groups(speakers, foldName)) {
    if (spellings.length > 1) notes.push(`"${spellings.join('" and "')}" count as different speakers.`);
  }
  const find = speakerFinder(isPattern(rule) ? rule : undefined);
  const missed = isPattern(rule) ? others.filter(({ file }) => !find(file)) : [];
  if (missed.length > 0) {
    notes.push(
      `No speaker is known for ${counted(missed.length, 'row')}, such as ${missed[0].file}. Each such recording is normalised by itself.`,
    );
  }
  return notes;
}
