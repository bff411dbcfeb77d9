import { basename, join, resolve } from 'node:path';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import type { JobContext } from '../../base/job';
import type { Settled } from '../../base/options';
import type { Output } from '../../base/outputs';
import { defineTask, type Pool } from '../../base/pool';
import { listRecordings } from '../../corpus/recordings/list';
import { extensionsOf, speakerFinder, splitName } from '../../corpus/recordings/names';
import { foldName } from '../../formats/fold-name';
import { secondPass } from '../../signal/pitch/passes';
import { orReason, surveyRecordings, type PitchSource, type Surveyed } from '../../signal/pitch/recordings';
import { frameTime } from '../../signal/pitch/track';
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

const headerOf = (withVoicing: boolean): string => `time,f0${withVoicing ? ',voicing' : ''}`;

/** Writes NAME.csv for each recording. */
export async function writePitchTables(
  input: PitchTablesInput,
  context: JobContext,
): Promise<PitchTablesOutput> {
  const speakerOf = speakerFinder(input.speakerPattern);
  const paths = new Map(input.paths.map((path) => [resolve(path), path])).values();
  const found = await Promise.all(Array.from(paths, (path) => sourcesAt(context.files, path)));
  const sources = found.flat().map((source) => ({ ...source, speaker: speakerOf(source.file) }));
  if (sources.length === 0) throw new InputError(`There are no recordings in ${input.paths.join(', ')}.`);
  if (input.speakerPattern && !sources.some(({ speaker }) => speaker)) {
    throw new InputError(
      `The speaker pattern matches none of the file names, such as ${basename(sources[0].file)}.`,
    );
  }
  return writeTables(sources, input, context);
}

export async function writeTables(
  sources: NamedSource[],
  { outFolder, withVoicing }: Pick<PitchTablesInput, 'outFolder' | 'withVoicing'>,
  { outputs, pool, progress }: JobContext,
): Promise<PitchTablesOutput> {
  const targets = tablePaths(sources, outFolder);
  const surveys = await surveyRecordings(sources, pool, (fraction) => progress(fraction, 'Finding voices'));

  const tableOf = (survey: Surveyed, index: number): Output => ({
    path: targets[index],
    content: { [Symbol.asyncIterator]: () => tableParts(survey, pool, withVoicing) },
  });
  await outputs.check(surveys.flatMap((survey, index) => ('reason' in survey ? [] : tableOf(survey, index))));

  const output: PitchTablesOutput = { written: 0, fromPraat: 0, reasons: [] };
  const write = async (index: number): Promise<void> => {
    const survey = surveys[index];
    const failure =
      'reason' in survey
        ? survey
        : await orReason(async () => {
            await outputs.write([tableOf(survey, index)]);
            output.fromPraat += Number(survey.isTracked);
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

function tablePaths(sources: NamedSource[], outFolder: string): string[] {
  const owners = new Map<string, string>();
  return sources.map(({ file }) => {
    const name = `${splitName(basename(file)).stem}.csv`;
    const owner = owners.get(foldName(name));
    if (owner)
      throw new InputError(
        `${owner} and ${file} would both be written to ${name}. Track them into different folders.`,
      );
    owners.set(foldName(name), file);
    return join(outFolder, name);
  });
}

async function* tableParts(survey: Surveyed, pool: Pool, withVoicing = false): AsyncGenerator<string> {
  yield `${headerOf(withVoicing)}\n`;
  for (let piece = 0; piece < survey.pieceCount; piece++)
    yield await pool.run(tableRows, { ...survey, piece, withVoicing });
}

const tableRows = defineTask(
  'pitch.tableRows',
  async (input: Surveyed & { piece: number; withVoicing: boolean }, services) => {
    const track = await secondPass.run(input, services);
    let rows = '';
    track.f0Hz.forEach((hertz, frame) => {
      const voicing = input.withVoicing ? `,${Math.round(1e3 * track.voicing[frame]) / 1e3}` : '';
      rows += `${Math.round(1e6 * frameTime(track, frame)) / 1e6},${Math.round(100 * hertz) / 100 || 0}${voicing}\n`;
    });
    return rows;
  },
);
