import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../../base/errors';
import type { Output } from '../../base/outputs';
import { splitName } from '../../corpus/recordings/names';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import { readCorpusSettings } from '../../corpus/settings/settings';
import { formatSpk, parseSegFrame, type SegFrame, type SpokenTurn } from '../../formats/red-hen';
import { formatRttm } from '../../formats/rttm';
import { counted } from '../../base/display-text';
import { pathsIn, rowsByRecording, type RecordingRows } from './recordings';
import { hasExtension, noteLeftOut, type Subject } from './subject';

export function exportRttm(subject: Subject): Output[] {
  const turns = labelledTurns(subject).flatMap(({ stem, turns }) =>
    turns.map((turn) => ({ ...turn, file: stem })),
  );
  return [{ path: subject.request.out, content: formatRttm(turns) }];
}

/** A `.spk` file is about one recording, so several go in a folder. */
export async function exportSpk(subject: Subject): Promise<Output[]> {
  const {
    files,
    corpus,
    request: { out },
  } = subject;
  const recordings = labelledTurns(subject);
  const isFolder = recordings.length > 1 || (await files.stat(out))?.isFolder;
  if (recordings.length > 1 && hasExtension(out, 'spk')) {
    throw new InputError(
      `A .spk file holds one recording, and the corpus has ${recordings.length}. Export to a folder.`,
    );
  }
  const paths = isFolder ? pathsIn(out, recordings, 'spk') : [out];
  const index = await RecordingIndex.ofCorpus(files, corpus.path);
  const frames: (SegFrame | undefined)[] = [];
  for (const recording of recordings) frames.push(await frameOf(subject, index, recording));
  const bare = recordings.filter((_, at) => !frames[at]).map(({ stem }) => `${basename(stem)}.seg`);
  if (bare.length > 0)
    subject.note(
      `No header for ${counted(bare.length, '.spk file')}, for lack of a file such as ${bare[0]}.`,
    );
  return recordings.map(({ turns }, at) => ({
    path: paths[at],
    content: formatSpk(turns, new Date(), frames[at]),
  }));
}

/** The speaker is the row's label, or its `speaker` if no row has a label. */
function labelledTurns(subject: Subject): (RecordingRows & { turns: SpokenTurn[] })[] {
  const { corpus, labels, column } = subject;
  const speakers = labels.some(Boolean) ? labels : corpus.labels('speaker');
  const likelihoods = corpus.table.find('log_likelihood');
  const turnOf = (row: number): SpokenTurn[] => {
    const stretch = corpus.stretch(row);
    return stretch && speakers[row]
      ? [{ ...stretch, speaker: speakers[row], logLikelihood: corpus.table.number(row, likelihoods) }]
      : [];
  };
  const rows = [...corpus.files.keys()].filter((row) => turnOf(row).length > 0);
  if (rows.length === 0)
    throw new InputError(
      `${corpus.path} has no row with "start", "end" and a name in "${column}" or "speaker".`,
    );
  noteLeftOut(subject, rows.length, 'no name or no times');
  return rowsByRecording(corpus, rows).map((recording) => ({
    ...recording,
    turns: recording.rows.flatMap(turnOf),
  }));
}

/** From the `.seg` file beside the corpus or the recording. */
async function frameOf(
  { files, corpus }: Subject,
  index: RecordingIndex,
  { file, stem }: RecordingRows,
): Promise<SegFrame | undefined> {
  const audio = await index.find(file);
  const { audio: audioFolder = '.' } = await readCorpusSettings(files, corpus.path);
  const stems = ['.', audioFolder].map((folder) => resolve(dirname(corpus.path), folder, stem));
  if (audio) stems.push(splitName(audio).stem);
  for (const path of stems.map((place) => `${place}.seg`)) {
    if (await files.stat(path)) return parseSegFrame(await files.read(path), path);
  }
  return undefined;
}
