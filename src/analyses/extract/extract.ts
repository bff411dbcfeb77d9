import { dirname, resolve } from 'node:path';
import { InputError, isInputError } from '../../base/errors';
import type { Files } from '../../base/files';
import type { JobContext } from '../../base/job';
import { contourCheckColumn } from '../../corpus/contours/checksum';
import type { Corpus } from '../../corpus/table/corpus';
import { oneSpeaker } from '../../corpus/settings/extraction';
import { listRecordings, type RecordingFiles } from '../../corpus/recordings/recording-index';
import { readCorpusSettings, saveCorpusSettings, storedPath } from '../../corpus/settings/settings';
import type { Stretch } from '../../formats/audio/sound';
import { counted } from '../../base/display-text';
import { Meta } from './meta';
import { resolveSettings, type ExtractInput } from './options';
import { hasPitch, planRecording, type Plan } from './plan';
import { Previous } from './previous';
import { describeSpeakers, describeUpdate, type ExtractReport } from './report';
import { makeRows, type RowSources, type Skipped } from './rows';
import { updateCorpus, writeNewCorpus, type Changes } from './write-rows';

const samplingKeys = ['sample', 'points', 'vowels', 'phonesTier', 'interestTier'] as const;

/** Writes a corpus and its settings, or brings them up to date. Writes nothing if there would be no row. */
export async function extract(input: ExtractInput, context: JobContext): Promise<ExtractReport> {
  const { files } = context;
  const folder = resolve(input.folder);
  const recordings = await listRecordings(files, folder);
  if (recordings.length === 0)
    throw new InputError(`${input.folder} has no recordings, Pitch files or PitchTiers.`);
  const { sources, changes } = await readSources(files, input, recordings);
  const { settings, meta, previous } = sources;

  const planned = await planAll(recordings, sources, context);
  const { rows, skipped, speakerRule } = await makeRows(planned.plans, sources, context);
  const report = {
    recordingCount: recordings.filter(hasPitch).length,
    skipped: [...planned.skipped, ...skipped].sort(
      (a, b) => Number(a.file > b.file) - Number(a.file < b.file),
    ),
  };
  if (rows.length === 0) return { ...report, rowCount: 0, notes: [] };

  const columns = {
    hasStretches: rows.some(({ stretch }) => stretch),
    text: settings.unit === 'utterance' ? undefined : settings.unit,
    joined: meta?.columnNames ?? [],
  };
  const written = previous ? updateCorpus(previous, rows, columns, changes) : writeNewCorpus(rows, columns);
  await assertUnchanged(files, input.out, previous?.corpus);
  await files.write(input.out, written.bytes);
  // "One speaker" is only what was left when nothing fitted, so it is guessed afresh as files are added.
  const speaker =
    speakerRule.origin === 'guessed' && speakerRule.rule !== oneSpeaker ? speakerRule.rule : settings.speaker;
  await saveCorpusSettings(files, input.out, {
    audio: storedPath(input.out, folder),
    extract: { ...settings, speaker },
  });

  const notes = [
    ...describeSpeakers(rows, speakerRule),
    ...(previous ? describeUpdate(written) : []),
    ...(meta?.notes(rows) ?? []),
  ];
  return { ...report, rowCount: rows.length, notes };
}

async function readSources(
  files: Files,
  input: ExtractInput,
  recordings: RecordingFiles[],
): Promise<{ sources: RowSources; changes: Changes }> {
  const stored = await readCorpusSettings(files, input.out);
  const corpus = await Previous.load(files, input.out);
  // Settings that outlive their corpus would surprise whoever starts again.
  const earlier = corpus && stored.extract;
  const settings = resolveSettings(input, earlier);
  const previous = corpus && new Previous(corpus, recordings);
  await previous?.assertUpdatable(files, resolve(input.folder), stored, settings);
  const meta = settings.meta
    ? await Meta.read(files, resolve(dirname(input.out), settings.meta), recordings)
    : undefined;
  const isMetaNew = settings.meta !== earlier?.meta;
  // A table that is newly given and names the speakers takes over from an earlier pattern.
  if (isMetaNew && meta?.columnNames.includes('speaker') && !input.settings?.speaker)
    settings.speaker = undefined;
  const keepsSpeakers = settings.speaker === earlier?.speaker;
  const isSamplingNew = !!earlier && samplingKeys.some((key) => settings[key] !== earlier[key]);
  const ownRows = new Set(
    input.force ? [] : previous?.presentRows.filter((row) => previous.hasOwnContour(row)),
  );
  // A corpus with checksums and no settings is a copy of an extracted one.
  const isForeign = !earlier && corpus?.table.find(contourCheckColumn) === -1;
  if (corpus && ownRows.size > 0 && (isSamplingNew || isForeign)) {
    throw new InputError(
      `${corpus.table.place([...ownRows][0])}: the contour was not extracted by Tunemap, or has been changed since (${counted(ownRows.size, 'such row')}), and would not match contours that are sampled in another way. Choose another name for the new corpus, empty those f0 cells, or replace them with --force.`,
    );
  }
  return {
    sources: { settings, meta, previous, keepsSpeakers },
    changes: { isMetaNew, isSamplingNew, ownRows },
  };
}

async function planAll(
  recordings: readonly RecordingFiles[],
  sources: RowSources,
  { files, progress }: JobContext,
): Promise<{ plans: Plan[]; skipped: Skipped[] }> {
  const plans: Plan[] = [];
  const skipped: Skipped[] = [];
  for (const [index, recording] of recordings.entries()) {
    progress(0, `Reading ${index + 1} of ${recordings.length}`);
    try {
      plans.push(
        await planRecording(files, recording, sources.settings, listedStretches(recording.file, sources)),
      );
    } catch (error) {
      if (!isInputError(error)) throw error;
      skipped.push({ file: recording.file, reason: error.message });
    }
  }
  return { plans, skipped };
}

/** Where a table has `start` and `end`, its rows are the utterances of a long recording. */
function listedStretches(file: string, { meta, previous }: RowSources): (Stretch | undefined)[] | undefined {
  const table = meta?.hasStretches ? meta : previous?.corpus.hasStretches ? previous : undefined;
  return (
    table && [
      ...new Map(table.stretchesOf(file).map((stretch) => [JSON.stringify(stretch), stretch])).values(),
    ]
  );
}

async function assertUnchanged(files: Files, path: string, before: Corpus | undefined): Promise<void> {
  if ((await Previous.load(files, path))?.table.data.text === before?.table.data.text) return;
  throw new InputError(
    `${path} was changed during the run, so it was left as it is. Run again; the tracks are cached.`,
  );
}
