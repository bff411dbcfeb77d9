import { group, rollup } from 'd3-array';
import { orReason } from '../base/errors';
import type { JobContext } from '../base/job';
import { semitonesAbove } from '../corpus/contours/pitch-scale';
import { speakerColumn } from '../corpus/table/speaker-column';
import type { Stretch } from '../formats/audio/sound';
import { roundTo } from '../formats/numbers';
import { applyCorrections } from '../signal/pitch/corrections';
import type { PitchTrack } from '../signal/pitch/track';
import type { Voice } from '../signal/pitch/voice';
import { describeChannels, speakersOnChannel, splitChannels, type ChannelPlan } from './channels';
import { allCorrections, correctedRows, readCorrections } from './corrections';
import type { SpeechFolder } from './folder';
import { hasPitch, type Recording, type Skipped } from './recording';
import type { LinkedRows } from './rows/linked-rows';
import { assignSpeakers, type SpeakerChoice } from './speakers/assign';
import { isRuleNew, ruleInForce } from './speakers/rule';
import { readTurns } from './speakers/turns';
import { surveyRecording, trackWithin } from './tracks';
import type { Plan } from './units';
import { measureVoices, surveyAll, type Share, type Surveyed } from './voices';

/** What one speaker says in one recording. */
export interface Part<Own extends Plan = Plan> {
  plan: Own;
  recording: Recording;
  /** Empty if all the recordings are of one, unnamed speaker. */
  speaker: string;
  /** Its reference is the one that is written as `f0_ref`. */
  voice: Voice;
  /** Each with its `row`, if it has one in the corpus. */
  units: Own['units'];
  hasCorrections: boolean;
  /** By row of the corpus: the cells of corrections that `track` has turned from shifts into pitch. */
  restated: ReadonlyMap<number, string>;
  /** Within the speaker's range, and corrected. Given a stretch, it may leave out frames that are far from it. */
  track(stretch?: Stretch): Promise<PitchTrack>;
}

export interface Speech<Own extends Plan = Plan> {
  parts: Part<Own>[];
  skipped: Skipped[];
  /** How the speakers were found, a sentence each. */
  notes: string[];
}

export interface SpeechOptions {
  speakers: SpeakerChoice;
  /** The corpus's column for the units' text, by which a unit whose boundaries have moved finds its row. */
  textColumn?: string;
  /** For a part of an archive: no speaker is guessed, and each recording has its own references. */
  isolatesRecordings?: boolean;
}

/** A speaker's reference stays as it is until it is this far off, so that new files do not rewrite old rows. */
const referenceToleranceSemitones = 1;

/**
 * Who speaks the planned units, and with what pitch. Recordings without a plan count towards speakers and their
 * references too, so that these are the same for every analysis of the folder.
 */
export async function readSpeech<Own extends Plan>(
  folder: SpeechFolder,
  plans: readonly Own[],
  { speakers, textColumn, isolatesRecordings }: SpeechOptions,
  context: JobContext,
): Promise<Speech<Own>> {
  const { files, pool } = context;
  const planOf = new Map(plans.map((plan) => [plan.recording, plan]));
  const recordings = folder.recordings.filter(hasPitch);
  const isMeasured = (recording: Recording) => planOf.get(recording)?.units.every(({ pitches }) => pitches);
  const unmeasured = recordings.filter((recording) => !isMeasured(recording));
  const surveys = new Map<Recording, Surveyed>();
  const skipped: Skipped[] = [];
  (await surveyAll(unmeasured, context)).forEach((result, at) => {
    const recording = unmeasured[at];
    if (!('reason' in result) && (result.pitches.counts.length > 0 || result.channels?.speakers.length))
      surveys.set(recording, result);
    else if (planOf.has(recording)) skipped.push({ file: recording.file, reason: reasonOf(result) });
  });

  const known = await readTurns(files, folder);
  const rule = ruleInForce(speakers);
  const split = recordings
    .filter(
      (recording) => surveys.has(recording) || (isMeasured(recording) && planOf.get(recording)?.units.length),
    )
    .map(async (recording) => {
      const whole = {
        recording,
        units: planOf.get(recording)?.units ?? [],
        surveyed: surveys.get(recording),
      };
      const channels = await orReason(() => splitChannels(whole, { rows: folder.rows, rule }, pool));
      if (!('reason' in channels)) return withRows(channels, folder.rows, textColumn);
      skipped.push({ file: recording.file, reason: channels.reason });
      return [];
    });
  const sources = (await Promise.all(split)).flat();
  const usable = sources
    .filter(({ isOneOfSeveral }) => !isOneOfSeveral)
    .map((source) => ({
      ...source,
      pitches: source.surveyed?.pitches,
      turns: planOf.get(source.recording)?.turns ?? known.turns.get(source.recording) ?? [],
    }));
  const assigned = await assignSpeakers(
    usable,
    { ...speakers, neverGuesses: isolatesRecordings, others: isolatesRecordings ? [] : folder.others },
    folder.rows,
    context,
  );
  const speakersOf = new Map(usable.map(({ units }, at) => [units, assigned.recordings[at]]));
  const namingRows = isRuleNew(speakers) ? undefined : folder.rows;

  const shares = sources.flatMap((source) => {
    const { recording, channel, units, surveyed } = source;
    const { ofUnits, turnsOf } =
      speakersOf.get(units) ?? speakersOnChannel(source, { rows: namingRows, rule });
    const unitsOf = group(units, (_, unit) => ofUnits[unit]);
    return Array.from(turnsOf, ([speaker, turns]) => {
      const own = unitsOf.get(speaker) ?? [];
      const pitches = own.flatMap((unit) => unit.pitches ?? []);
      return { recording, channel, units: own, speaker, turns, pitches, surveyed } satisfies Share &
        Omit<ChannelPlan, 'turns'>;
    });
  });
  const voiceKey = ({ file }: Recording, speaker: string) =>
    isolatesRecordings ? `${file}\0${speaker}` : speaker;
  const voices = await measureVoices(
    shares.map((share) => ({ ...share, speaker: voiceKey(share.recording, share.speaker) })),
    pool,
  );
  const earlierHz = storedReferences(isolatesRecordings ? undefined : folder.rows);
  const corpora = folder.rows ? [...folder.others, folder.rows] : folder.others;

  const parts = shares.flatMap(({ recording, channel, units, speaker, surveyed }): Part<Own>[] => {
    const [plan, measured] = [planOf.get(recording), voices.get(voiceKey(recording, speaker))];
    if (!plan || !measured || units.length === 0) return [];
    const voice = {
      ...measured,
      referenceHz: settledReference(measured.referenceHz, earlierHz.get(speaker)),
    };
    const corrected = correctedRows(corpora, recording).filter(
      ({ rows, row }) => channel === undefined || (rows.corpus.channel(row) ?? channel) === channel,
    );
    const restated = new Map<number, string>();
    const track = async (stretch?: Stretch): Promise<PitchTrack> => {
      const { survey } = surveyed ?? (await surveyRecording({ ...recording, channel }, pool));
      const tracked = await trackWithin(survey, voice, pool, stretch);
      const read = await readCorrections(files, tracked, corrected);
      for (const { rows, row, restated: cell } of read) {
        if (rows === folder.rows && cell !== undefined) restated.set(row, cell);
      }
      return applyCorrections(tracked, allCorrections(read));
    };
    return [
      { plan, recording, speaker, voice, units, hasCorrections: corrected.length > 0, restated, track },
    ];
  });
  return { parts, skipped, notes: [...assigned.notes, ...describeChannels(sources), ...known.notes] };
}

/** Runs `work` on every part at once. One that throws an `InputError` is added to the speech's `skipped`. */
export async function mapParts<Own extends Plan, Result>(
  speech: Speech<Own>,
  work: (part: Part<Own>) => Promise<Result[]>,
): Promise<Result[]> {
  const results = await Promise.all(speech.parts.map((part) => orReason(() => work(part))));
  return results.flatMap((result, at) => {
    if (!('reason' in result)) return result;
    speech.skipped.push({ file: speech.parts[at].recording.file, reason: result.reason });
    return [];
  });
}

function reasonOf(result: Surveyed | { reason: string }): string {
  if ('reason' in result) return result.reason;
  return result.survey.pieceCount === 0 ? 'It is too short.' : 'Nothing in it is voiced.';
}

/** Rows that were made before the recording's channels were told apart are found by their times. */
function withRows(channels: ChannelPlan[], rows: LinkedRows | undefined, textColumn?: string): ChannelPlan[] {
  const units = channels.flatMap((own) => own.units);
  if (!rows || units.every((unit) => 'row' in unit)) return channels;
  const { recording } = channels[0];
  const hasChannels = rows.rowsOf(recording).some((row) => rows.corpus.channel(row) !== undefined);
  const wanted = hasChannels
    ? units
    : units.map((unit) => (unit.stretch ? { ...unit, channel: undefined } : unit));
  const matches = rows.match(recording, wanted, textColumn).values();
  return channels.map((own) => ({
    ...own,
    units: own.units.map((unit) => ({ ...unit, row: matches.next().value })),
  }));
}

/** Of each speaker whose sampled contours all have the same. */
function storedReferences(rows: LinkedRows | undefined): Map<string, number> {
  if (!rows) return new Map();
  const { table } = rows.corpus;
  const hertzOf = (row: number): number => table.number(row, table.find('f0_ref'));
  return rollup(
    rows.present.filter((row) => hertzOf(row) > 0),
    (own) => {
      const all = new Set(own.map(hertzOf));
      const values =
        all.size > 1 ? new Set(own.filter((row) => rows.hasSampledContour(row)).map(hertzOf)) : all;
      return values.size === 1 ? [...values][0] : NaN;
    },
    (row) => rows.cell(row, speakerColumn).trim(),
  );
}

function settledReference(freshHz: number, earlierHz = NaN): number {
  return Math.abs(semitonesAbove(freshHz, earlierHz)) <= referenceToleranceSemitones
    ? earlierHz
    : roundTo(freshHz, 1);
}
