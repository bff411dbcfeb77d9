import { rollup, sort } from 'd3-array';
import type { JobContext } from '../../base/job';
import { oneSpeaker, speakerPerFile } from '../../corpus/settings/speaker-option';
import { speakerColumn, speakerColumnsAmong } from '../../corpus/table/speaker-column';
import type { Stretch } from '../../formats/audio/sound';
import type { LinkedRows } from '../rows/linked-rows';
import type { PitchHistogram } from '../tracks';
import type { Plan, Unit } from '../units';
import { guessSpeakers, type Clip, type Grouping } from './guess';
import { describeSpeakers } from './report';
import { isPattern, isRuleNew, ruleInForce, speakerNamer } from './rule';
import { speakerDuring, type Turn } from './turns';
import { givenSpeakers, ruleBehind, typedTest } from './typed';

export interface SpeakerChoice {
  /** A pattern, `one` or `each`. If it is not the stored one, it replaces the corpus's speakers. Empty clears that. */
  given?: string;
  /** What was given to an earlier run. */
  stored?: string;
  /** Whether the units' `listed` cells are from a table that is new to the corpus, and so outrank earlier guesses. */
  isListNew?: boolean;
  /** Leaves whoever is not named without a name. */
  neverGuesses?: boolean;
  /** Other corpora of the recordings, which may name who speaks in them. */
  others?: readonly LinkedRows[];
}

export interface UsableRecording extends Plan {
  pitches?: PitchHistogram;
  turns: readonly Turn[];
}

export interface RecordingSpeakers {
  ofUnits: string[];
  /** Everyone who speaks in it. */
  turnsOf: Map<string, Stretch[]>;
}

/** For a recording without units, which still has a speaker. */
const whole: Unit[] = [{}];

/**
 * The first of these that names a unit's speaker counts: a rule given anew; a name typed into the corpus; the stored
 * rule; the user's table; known turns; for a row without one, a name typed into another corpus; the pattern that the
 * corpus's other rows follow; a guess from the voices.
 */
export async function assignSpeakers(
  recordings: readonly UsableRecording[],
  choice: SpeakerChoice,
  rows: LinkedRows | undefined,
  context: JobContext,
): Promise<{ recordings: RecordingSpeakers[]; notes: string[]; guessedPattern?: string }> {
  const rule = ruleInForce(choice);
  const inCorpus = isRuleNew(choice) ? undefined : rows;
  const unitsOf = recordings.map(({ units }) => (units.length > 0 ? units : whole));
  const followed = patternFollowed(recordings, inCorpus);
  const isTyped = typedTest(choice.stored ?? followed, inCorpus);
  const all = recordings.map(({ recording }) => recording);
  const others = rule || choice.stored ? [] : (choice.others ?? []);
  const elsewhere = new Map(others.flatMap((other) => [...givenSpeakers(other, all)]));

  const named = recordings.map((recording, at) => {
    const typedAt = typedSpeakers(recording, inCorpus, isTyped);
    const turnAt = speakerDuring(recording.turns);
    return unitsOf[at].map((unit) => {
      const typed = typedAt(unit);
      if (typed || rule) return typed;
      const hasName = !!inCorpus?.cell(unit.row, speakerColumn).trim();
      const isSettled = hasName && !choice.stored && !choice.isListNew;
      const isListed = Object.keys(candidateCells(unit, rows)).length > 0;
      return (
        (isSettled ? undefined : listedSpeaker(unit)) ??
        (unit.stretch && turnAt(unit.stretch)) ??
        (hasName || isListed ? undefined : elsewhere.get(recording.recording))
      );
    });
  });

  const unnamed = recordings.flatMap((recording, at) => {
    const units = unitsOf[at].filter((_, unit) => named[at][unit] === undefined);
    return units.length > 0 && (units !== whole || recording.turns.length === 0)
      ? { ...recording, units }
      : [];
  });
  const known = rule ?? (choice.stored ? undefined : followed);
  const grouping: Grouping | undefined = known
    ? { rule: known }
    : unnamed.length > 0 && !choice.neverGuesses
      ? await guessSpeakers(
          unnamed.flatMap((recording) => clipsOf(recording, rows)),
          context.pool,
        )
      : undefined;
  const nameOf = speakerNamer(grouping?.rule ?? (choice.neverGuesses ? oneSpeaker : speakerPerFile));

  const assigned = recordings.map(({ recording, units, turns }, at) => {
    const ofUnits = unitsOf[at].map(
      (unit, index) =>
        named[at][index] ??
        ((grouping?.column && candidateCells(unit, rows)[grouping.column]) || nameOf(recording.file)),
    );
    const isByTurns =
      turns.length > 0 && !rule && (units.length === 0 || units.some(({ stretch }) => stretch));
    return { ofUnits, turnsOf: turnsOfSpeakers(unitsOf[at], ofUnits, isByTurns ? turns : []) };
  });
  const speakers = recordings.flatMap(({ recording, units }, at) =>
    units.map((_, unit) => ({
      file: recording.file,
      speaker: assigned[at].ofUnits[unit],
      isNamed: named[at][unit] !== undefined,
    })),
  );
  const isGuessed = !rule && unnamed.length > 0 && isPattern(grouping?.rule);
  return {
    recordings: assigned,
    notes: describeSpeakers(speakers, grouping, rule !== undefined),
    guessedPattern: isGuessed ? grouping?.rule : undefined,
  };
}

function listedSpeaker({ listed }: Unit): string | undefined {
  return listed?.[speakerColumn]?.trim() || undefined;
}

/** The rule that gives most of the speakers whom the corpus or the user's table names, if one does. */
function patternFollowed(recordings: readonly UsableRecording[], rows?: LinkedRows): string | undefined {
  const named = recordings.flatMap(({ recording, units }) => {
    const [row] = rows?.rowsOf(recording) ?? [];
    const speaker = rows?.cell(row, speakerColumn).trim() || listedSpeaker(units[0] ?? {});
    return speaker
      ? { file: rows && row !== undefined ? rows.corpus.file(row) : recording.file, speaker }
      : [];
  });
  return ruleBehind(named);
}

/** A unit that has no row yet, such as a new word, is spoken by whoever speaks the rows around it. */
function typedSpeakers(
  { recording }: Plan,
  rows: LinkedRows | undefined,
  isTyped: (row: number) => boolean,
): (unit: Unit) => string | undefined {
  const own = rows?.rowsOf(recording) ?? [];
  if (!rows || !own.some(isTyped)) return () => undefined;
  const nameIn = (row: number): string => (isTyped(row) ? rows.cell(row, speakerColumn).trim() : '');
  const turns = own.flatMap((row) => {
    const stretch = rows.corpus.stretch(row);
    return stretch && rows.linkOf(row) !== 'replaced' ? { ...stretch, speaker: nameIn(row) } : [];
  });
  const nearest = speakerDuring(sort(turns, ({ startSeconds }) => startSeconds));
  return (unit) => {
    if (unit.row !== undefined) return nameIn(unit.row) || undefined;
    if (listedSpeaker(unit)) return undefined;
    return (unit.stretch ? nearest(unit.stretch) : nameIn(own[0])) || undefined;
  };
}

/** The unit's cells in columns such as `participant`, from the corpus or the user's table. */
function candidateCells({ row, listed = {} }: Unit, rows?: LinkedRows): Record<string, string> {
  const others = (columns: readonly string[]) =>
    speakerColumnsAmong(columns.filter((name) => name !== speakerColumn));
  const cells = [
    ...others(Object.keys(listed)).map((column) => [column, listed[column].trim()]),
    ...others(rows?.corpus.table.columns ?? []).map((column) => [
      column,
      rows?.cell(row, column).trim() ?? '',
    ]),
  ];
  return Object.fromEntries(cells.filter(([, cell]) => cell !== '')) as Record<string, string>;
}

/** One for the recording, unless a column tells its units apart. */
function clipsOf({ recording, units, pitches }: UsableRecording, rows?: LinkedRows): Clip[] {
  const { file, audio } = recording;
  const hasCandidates = Object.keys(candidateCells(units[0], rows)).length > 0;
  const clips = (hasCandidates ? units : [units[0]]).map((unit) => ({
    file,
    audio,
    stretch: unit.stretch,
    pitches: unit.pitches,
    cells: candidateCells(unit, rows),
  }));
  if (new Set(clips.map(({ cells }) => JSON.stringify(cells))).size > 1) return clips;
  return [pitches ? { ...clips[0], stretch: undefined, pitches } : clips[0]];
}

export function turnsOfSpeakers(units: readonly Unit[], speakers: string[], known: readonly Turn[]) {
  const stretchesOf = rollup(
    units === whole && known.length > 0 ? [] : [...units.keys()],
    (own) => own.flatMap((unit) => units[unit].stretch ?? []),
    (unit) => speakers[unit],
  );
  const inTurns = rollup(
    known,
    (own): Stretch[] => own,
    ({ speaker }) => speaker,
  );
  return new Map([...stretchesOf, ...inTurns]);
}
