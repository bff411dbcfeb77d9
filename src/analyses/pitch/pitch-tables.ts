import { basename, join, resolve } from 'node:path';
import { InputError, orReason } from '../../base/errors';
import type { Files } from '../../base/files';
import type { JobContext } from '../../base/job';
import type { Settled } from '../../base/options';
import type { Output } from '../../base/outputs';
import { defineTask, type Pool } from '../../base/pool';
import { listRecordings } from '../../corpus/recordings/list';
import { extensionsOf, speakerFinder, splitName } from '../../corpus/recordings/names';
import { oneSpeaker } from '../../corpus/settings/speaker-option';
import { foldName } from '../../formats/fold-name';
import { secondPass } from '../../signal/pitch/passes';
import { frameTime } from '../../signal/pitch/track';
import type { Voice } from '../../signal/pitch/voice';
import { channelSpeaker, speakingChannels } from '../../speech/channels';
import { guessSpeakers } from '../../speech/speakers/guess';
import { isPattern, speakerNamer } from '../../speech/speakers/rule';
import { surveyRecording, type PitchSource, type Survey } from '../../speech/tracks';
import { measureVoices, surveyAll } from '../../speech/voices';
import type { pitchTableOptions } from './options';

export interface PitchTablesInput extends Settled<typeof pitchTableOptions> {
  /** Recordings, or folders of them. */
  paths: string[];
}

export interface PitchTablesOutput {
  written: number;
  /** Of those, how many came from a Pitch or PitchTier file. */
  fromPraat: number;
  /** Why each of the other recordings has no table. */
  reasons: string[];
}

interface NamedSource extends PitchSource {
  file: string;
}

interface Trackable {
  file: string;
  channel?: number;
  survey: Survey;
  voice: Voice;
}

const headerOf = (withVoicing: boolean): string => `time,f0${withVoicing ? ',voicing' : ''}`;

/** Writes NAME.csv for each recording. */
export async function writePitchTables(
  input: PitchTablesInput,
  context: JobContext,
): Promise<PitchTablesOutput> {
  const { speakerPattern: given } = input;
  const find = speakerFinder(isPattern(given) ? given : undefined);
  const paths = new Map(input.paths.map((path) => [resolve(path), path])).values();
  const sources = (await Promise.all(Array.from(paths, (path) => sourcesAt(context.files, path)))).flat();
  if (sources.length === 0) throw new InputError(`There are no recordings in ${input.paths.join(', ')}.`);
  if (isPattern(given) && !sources.some(({ file }) => find(file))) {
    throw new InputError(
      `The speaker pattern matches none of the file names, such as ${basename(sources[0].file)}.`,
    );
  }
  // Two recordings of one name are refused before the long work.
  tablePaths(sources, input.outFolder);

  const surveys = await surveyAll(sources, context);
  const split = surveys.map(async (surveyed, at) => {
    if ('reason' in surveyed) return [];
    const channels = speakingChannels(surveyed.channels, given).map((channel) => ({
      ...sources[at],
      channel,
    }));
    if (channels.length === 0) return [{ ...sources[at], surveyed }];
    return Promise.all(
      channels.map(async (own) => ({ ...own, surveyed: await surveyRecording(own, context.pool) })),
    );
  });
  const read = (await Promise.all(split)).flat();
  const voiced = read.filter(({ channel, surveyed }) => !channel && surveyed.pitches.counts.length > 0);
  const clips = voiced.map(({ file, audio, surveyed }) => ({
    file,
    audio,
    pitches: surveyed.pitches,
    cells: {},
  }));
  const speakerOf = speakerNamer(given || ((await guessSpeakers(clips, context.pool)).rule ?? oneSpeaker));
  const shares = read.map((source) => ({
    ...source,
    speaker: source.channel
      ? channelSpeaker(source.file, source.channel, given || undefined)
      : speakerOf(source.file),
    turns: [],
  }));
  const voices = await measureVoices(shares, context.pool);
  return writeTables(
    shares.flatMap(({ file, channel, surveyed: { survey }, speaker }) => {
      const voice = voices.get(speaker);
      return voice ? { file, channel, survey, voice } : [];
    }),
    { ...input, reasons: surveys.flatMap((surveyed) => ('reason' in surveyed ? surveyed.reason : [])) },
    context,
  );
}

/** `reasons` are those of the recordings that have been left out already. */
export async function writeTables(
  sources: readonly Trackable[],
  {
    outFolder,
    withVoicing,
    reasons,
  }: Pick<PitchTablesInput, 'outFolder' | 'withVoicing'> & { reasons: string[] },
  { outputs, pool, progress }: JobContext,
): Promise<PitchTablesOutput> {
  const tables = tablePaths(sources, outFolder).map((path, index): Output => ({
    path,
    content: { [Symbol.asyncIterator]: () => tableParts(sources[index], pool, withVoicing) },
  }));
  await outputs.check(tables);

  const output: PitchTablesOutput = { written: 0, fromPraat: 0, reasons };
  const write = async (index: number): Promise<void> => {
    const failure = await orReason(async () => {
      await outputs.write([tables[index]]);
      output.fromPraat += Number(sources[index].survey.isTracked);
      progress(++output.written / sources.length, 'Writing tracks');
    });
    if (failure) output.reasons.push(failure.reason);
  };
  // Enough files are open to keep the pool busy while others wait for the disk.
  const pending = sources.keys();
  await Promise.all(
    Array.from({ length: 4 * pool.size }, async () => {
      for (const index of pending) await write(index);
    }),
  );
  output.reasons.sort();
  return output;
}

async function sourcesAt(files: Files, path: string): Promise<NamedSource[]> {
  if ((await files.stat(path))?.isFolder) {
    // A TextGrid without its recording is nothing to track.
    return (await listRecordings(files, path)).filter(({ file }) => splitName(file).kind !== 'textGrid');
  }
  const { stem, kind } = splitName(path);
  if (kind === 'pitch' || kind === 'pitchTier') return [{ file: path, [kind]: path }];
  const beside = async ([extension]: string[]): Promise<string | undefined> => {
    for (const name of [`${stem}.${extension}`, `${stem}.${extension.toLowerCase()}`])
      if (await files.stat(name)) return name;
  };
  return [
    {
      file: path,
      audio: path,
      pitch: await beside(extensionsOf.pitch),
      pitchTier: await beside(extensionsOf.pitchTier),
    },
  ];
}

function tablePaths(sources: readonly { file: string; channel?: number }[], outFolder: string): string[] {
  const owners = new Map<string, string>();
  return sources.map(({ file, channel }) => {
    const name = `${splitName(basename(file)).stem}${channel ? `.${channel}` : ''}.csv`;
    const owner = owners.get(foldName(name));
    if (owner)
      throw new InputError(
        `${owner} and ${file} would both be written to ${name}. Track them into different folders.`,
      );
    owners.set(foldName(name), file);
    return join(outFolder, name);
  });
}

async function* tableParts(
  { survey, voice }: Trackable,
  pool: Pool,
  withVoicing = false,
): AsyncGenerator<string> {
  yield `${headerOf(withVoicing)}\n`;
  for (let piece = 0; piece < survey.pieceCount; piece++)
    yield await pool.run(tableRows, { ...survey, voice, piece, withVoicing });
}

const tableRows = defineTask(
  'pitch.tableRows',
  async (input: Survey & { voice: Voice; piece: number; withVoicing: boolean }, services) => {
    const track = await secondPass.run(input, services);
    let rows = '';
    track.f0Hz.forEach((hertz, frame) => {
      const voicing = input.withVoicing ? `,${Math.round(1e3 * track.voicing[frame]) / 1e3}` : '';
      rows += `${Math.round(1e6 * frameTime(track, frame)) / 1e6},${Math.round(100 * hertz) / 100 || 0}${voicing}\n`;
    });
    return rows;
  },
);
