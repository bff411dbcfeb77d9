import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { speakerFinder } from '../../../src/corpus/recordings/recording-index';

export const stepSeconds = 0.005;
export const cliPath = resolve(import.meta.dirname, '../../../dist/cli.js');

/** Hz at each multiple of the step, and 0 or nothing where unvoiced. */
export type Frames = number[];

export interface Run {
  tracks: Frames[];
  /** Of the whole process. */
  seconds: number;
}

export async function inTemporaryFolder<Result>(
  work: (folder: string) => Promise<Result> | Result,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'tunemap-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Each takes WAV files, a speaker's together, and starts with nothing cached. */
export const trackers = {
  Praat: (paths: string[], speakerPattern?: string): Promise<Run> =>
    inTemporaryFolder((folder) => {
      const speakerOf = speakerFinder(speakerPattern);
      const rows = paths.map((path) => `${path}\t${speakerOf(path) ?? path}\t${tableOf(folder, path)}\n`);
      writeFileSync(join(folder, 'list'), `path\tspeaker\tout\n${rows.join('')}`);
      const script = resolve(import.meta.dirname, '../../peers/pitch.praat');
      return track('praat', ['--run', script, join(folder, 'list')], paths, folder);
    }),
  Tunemap: (paths: string[], speakerPattern?: string): Promise<Run> =>
    inTemporaryFolder((folder) => {
      const speaker = speakerPattern ? ['--speaker', speakerPattern] : [];
      return track(
        process.execPath,
        [cliPath, 'pitch', ...paths, '--out', folder, ...speaker],
        paths,
        folder,
      );
    }),
};

function tableOf(folder: string, path: string): string {
  return join(folder, `${basename(path, '.wav')}.csv`);
}

function track(program: string, args: string[], paths: string[], folder: string): Run {
  const start = performance.now();
  execFileSync(program, args, { env: { ...process.env, TUNEMAP_CACHE: folder } });
  const seconds = (performance.now() - start) / 1000;
  return { seconds, tracks: paths.map((path) => readFrames(tableOf(folder, path))) };
}

/** Praat centres its frames in the recording, so each goes to the nearest step; a tie goes to the earlier. */
function readFrames(path: string): Frames {
  const frames: Frames = [];
  for (const line of readFileSync(path, 'utf8').split('\n')) {
    const [seconds, hertz] = line.split(/[,\t]/).map(Number);
    if (hertz > 0) frames[Math.round(seconds / stepSeconds - 1e-6)] = hertz;
  }
  return frames;
}

/** In percent. A gross error is over 20% off where both are voiced; frame error adds voicing errors. */
export function errors(references: Frames[], tracks: Frames[], stepsPerReference = 1) {
  let [frames, bothVoiced, gross, voicing, deviation] = [0, 0, 0, 0, 0];
  references.forEach((reference, file) => {
    for (let frame = 0; frame < reference.length; frame++, frames++) {
      const [truth, found] = [reference[frame] || 0, tracks[file][frame * stepsPerReference] || 0];
      if (truth > 0 !== found > 0) voicing++;
      if (truth === 0 || found === 0) continue;
      bothVoiced++;
      if (Math.abs(found / truth - 1) > 0.2) gross++;
      else deviation += Math.abs(found / truth - 1);
    }
  });
  const percent = (part: number, whole: number) => Number(((100 * part) / whole).toFixed(2));
  return {
    'gross frames': gross,
    gross: percent(gross, bothVoiced),
    voicing: percent(voicing, frames),
    'frame error': percent(gross + voicing, frames),
    fine: percent(deviation, bothVoiced - gross),
  };
}
