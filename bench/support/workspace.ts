// A folder with an input for every subcommand.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cross, groups, range } from 'd3-array';
import { versions } from '../../src/analyses/word-prosody/settings';
import { rowsWithContour } from '../../src/corpus/contours/contours';
import { parseCorpus } from '../../src/corpus/table/corpus';
import { formatTable } from '../../src/formats/csv/write';
import { formatNumberList } from '../../src/formats/number-list';
import { counted } from '../../src/base/display-text';
import { matrixRow } from '../../src/numeric/matrix';
import { createRandom } from '../../src/numeric/random';
import { folderWith } from '../../test/support/folders';
import { repositoryIn } from '../../test/support/git';
import { pathsIn } from './assemble';
import { readRealContours, warpedContours } from './contours';

export interface Size {
  rows: number;
  /** Of the seven minutes of meetings, as one recording. */
  meetingRepeats: number;
  speech: Copies;
  emotions: Copies;
  accents: Copies;
}

/** So many copies of the files whose names match. */
type Copies = [count: number, names: RegExp];

export const sizes: Record<'small' | 'large', Size> = {
  small: {
    rows: 2000,
    meetingRepeats: 1,
    speech: [1, /-00[0-2]/],
    emotions: [1, /^1[025]/],
    accents: [1, /^(F15|F6|M5)_/],
  },
  large: {
    rows: 100_000,
    meetingRepeats: 9,
    speech: [3, /./],
    emotions: [1, /./],
    accents: [1, /./],
  },
};

const seed = 12;

export function makeWorkspace(data: string, size: Size): string {
  const folder = folderWith();
  const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
  const copy = (source: string, target: string, [count, names]: Copies) => {
    const paths = readdirSync(join(data, source), { recursive: true, encoding: 'utf8' }).filter(
      (path) => /\.(flac|TextGrid|Pitch)$/.test(path) && names.test(basename(path)),
    );
    for (const [path, index] of cross(paths, range(count)))
      cpSync(join(data, source, path), join(folder, target, path.replace(/\.\w+$/, `-${index}$&`)));
  };

  const rows = labelledRows(data, size.rows);
  const version = (side?: number) =>
    formatTable(
      ['file', 'speaker', 'label', 'label_b', 'f0'],
      rows.map(({ file, speaker, label, second, f0 }, row) => [
        file,
        speaker,
        row % 100 === side ? 'Changed' : label,
        second,
        formatNumberList(f0, 2),
      ]),
    );
  const { commit } = repositoryIn(folder);
  for (const side of [1, 2, 3, 4, undefined]) commit('Relabel', { 'data.csv': version(side) });
  write('ours.csv', version(1));
  write('theirs.csv', version(2));
  const points = rows
    .slice(0, size.rows / 10)
    .flatMap(({ file, f0 }) =>
      Array.from(f0, (value, step) => [file, step, (200 * 2 ** (value / 240)).toFixed(1)]),
    );
  write('points.csv', formatTable(['file', 'step', 'f0'], points));
  const { below } = createRandom(seed);
  const trials = range(size.rows / 50).map((at) => [`l${at % 20}`, `s${Math.floor(at / 20)}`]);
  const rated = trials.map((trial) => [...trial, ...versions.map((_, rank) => 100 - below(1 + 25 * rank))]);
  write('ratings.csv', formatTable(['listener', 'sentence', ...versions], rated));

  copy('ljspeech', 'speech', size.speech);
  copy('derry', 'accents', size.accents);
  cpSync(join(data, 'derry/label-map.csv'), join(folder, 'label-map.csv'));
  copy('emodb/audio', 'emotions', size.emotions);
  const acted = readdirSync(join(folder, 'emotions')).map((name) => [name, name.slice(0, 2), name[5]]);
  write('emotions/data.csv', formatTable(['file', 'speaker', 'label'], acted));
  mkdirSync(join(folder, 'long'));
  const long = [join(folder, 'long/meetings.flac'), 'repeat', `${size.meetingRepeats - 1}`];
  execFileSync('sox', ['-V1', ...pathsIn(data, 'meetings'), ...long]);
  return folder;
}

export function describeWorkspace(folder: string, { rows }: Size): string {
  const sounds = ['speech/audio', 'emotions', 'long'].map((name) => {
    const paths = pathsIn(folder, name);
    const minutes = Number(execFileSync('sox', ['--i', '-T', '-D', ...paths])) / 60;
    return `${name}: ${counted(paths.length, 'file')}, ${minutes.toFixed(0)} minutes`;
  });
  const grids = readdirSync(join(folder, 'accents'), { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.TextGrid'),
  );
  return [
    `data.csv: ${rows} rows`,
    `points.csv: ${rows / 10} contours`,
    `ratings.csv: ${rows / 50} trials`,
    ...sounds,
    `accents: ${grids.length} utterances`,
  ].join('; ');
}

/** Warped from the Bestiary's odd rows. Half are labelled, and a second rater differs on a tenth of those. */
function labelledRows(data: string, count: number) {
  const path = join(data, 'bestiary/data.csv');
  const bestiary = parseCorpus(readFileSync(path), path);
  const [labels, real] = [bestiary.labels(), readRealContours(path)];
  const sources = Array.from(rowsWithContour(bestiary.contours), (row, at) => ({
    label: labels[row],
    contour: real[at],
  })).filter((_, at) => at % 2 === 1);
  const tunes = groups(sources, ({ label }) => label).flatMap(([label, own], index) => {
    const contours = own.map(({ contour }) => contour);
    const warped = warpedContours(contours, Math.ceil((count * own.length) / sources.length), seed + index);
    return range(warped.rows).map((row) => ({ label, f0: matrixRow(warped, row).map((st) => 20 * st) }));
  });
  const shuffled = createRandom(seed).shuffle(tunes).slice(0, count);
  return shuffled.map(({ label, f0 }, row) => ({
    file: `r${row}`,
    speaker: `s${row % 19}`,
    label: row % 2 === 1 ? label : '',
    second: row % 2 === 1 ? shuffled[row % 20 === 1 ? row - 1 : row].label : '',
    f0,
  }));
}
