import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { max, mean, median, range } from 'd3-array';
import { listRecordings, RecordingIndex } from '../../src/corpus/recordings/recording-index';
import { readSound } from '../../src/formats/audio/read';
import { BackgroundJobs } from '../../src/runtime/background';
import { createFiles } from '../../src/runtime/files';
import { environment, timed } from '../support/measure';
import { runPeer } from '../support/python';

const files = createFiles();
const sox = (...args: string[]) => execFileSync('sox', ['-V1', ...args]);

/** Undefined if SoX refuses the file, which it does at times by writing nothing. */
function readWithSox(path: string): number[] | undefined {
  const { stdout } = spawnSync('sox', [path, '-t', 'f64', '-'], { maxBuffer: 2 ** 30 });
  if (stdout.length === 0) return undefined;
  const values = new Float64Array(new Uint8Array(stdout).buffer);
  const channels = Number(execFileSync('sox', ['--i', '-V1', '-c', path]));
  return range(0, values.length, channels).map((first) => mean(values.subarray(first, first + channels)));
}

function difference(ours: Float32Array, theirs?: number[]): string {
  if (!theirs) return 'refuses it';
  return ours.length === theirs.length
    ? max(ours, (sample, index) => Math.abs(sample - theirs[index])).toExponential(1)
    : 'another length';
}

export const parts = {
  async formats(data: string) {
    const folder = mkdtempSync(join(tmpdir(), 'tunemap-'));
    const source = join(data, 'formats/praatio/bobby_16bit_16khz_2ch.wav');
    const converted = [
      'a.flac',
      '-b 24 b.flac',
      '-b 8 c.flac',
      '-r 11025 d.flac',
      'a.ogg',
      'a.aiff',
      '-b 24 a.aifc',
      'a.sph',
      '-e a-law a.wav',
    ].map((form) => {
      const words = form.split(' ');
      const path = join(folder, words.pop());
      sox(source, ...words, path);
      return path;
    });
    const given = (await listRecordings(files, join(data, 'formats'))).flatMap(({ audio }) => audio ?? []);
    const paths = [...given, ...converted];
    const fromScipy = runPeer('read_wav.py', ['scipy'], paths);
    const rows = [];
    for (const [index, path] of paths.entries()) {
      const { samples } = await readSound(files, path);
      rows.push({
        file: basename(path),
        SoX: difference(samples, readWithSox(path)),
        SciPy: difference(samples, fromScipy[index]),
      });
    }
    console.table(rows);
    rmSync(folder, { recursive: true });
  },

  /** What a click in the editor costs: three seconds from an hour, cut by the built job on a worker that is up. */
  async seeking(data: string) {
    const folder = mkdtempSync(join(tmpdir(), 'tunemap-'));
    for (const name of ['a.wav', 'b.flac', 'c.ogg'])
      sox(join(data, 'meetings/dev00.flac'), join(folder, name), 'repeat', '119');
    const clip = await files.read(join(data, 'mandarin/a1.mp3'));
    writeFileSync(join(folder, 'd.mp3'), Buffer.concat(Array(3400).fill(clip)));
    for (const file of ['a.wav', 'b.flac', 'c.ogg', 'd.mp3']) {
      const jobs = new BackgroundJobs(1);
      const cut = (name: string, startSeconds: number) => {
        const stretch = { startSeconds, endSeconds: startSeconds + 3 };
        const request = { corpusPath: join(folder, 'data.csv'), file: name, stretch };
        return timed(() => jobs.run(environment, 'open.cutClip', request, { quick: true }));
      };
      // A WAV clip starts the worker, and loads no decoder.
      const start = await cut('a.wav', 0);
      const times = [];
      for (const startSeconds of range(3000, 0, -150))
        times.push(1000 * (await cut(file, startSeconds)).seconds);
      jobs.dispose();
      console.log(
        `${file}: first ${times[0].toFixed(0)} ms, median ${median(times).toFixed(1)} ms; starting the worker ${(1000 * start.seconds).toFixed(0)} ms`,
      );
    }
    rmSync(folder, { recursive: true });
  },

  async index() {
    const folder = mkdtempSync(join(tmpdir(), 'tunemap-'));
    const names = range(100_000).map((row) => `s${row % 100}/item${Math.floor(row / 100)}`);
    for (const speaker of range(100)) mkdirSync(join(folder, `audio/s${speaker}`), { recursive: true });
    for (const name of names) writeFileSync(join(folder, `audio/${name}.wav`), '');
    for (const [form, cells] of Object.entries({
      'one row': names.slice(0, 1),
      'all rows': names,
      'all rows in another case': names.map((name) => name.toUpperCase()),
    })) {
      const { seconds } = await timed(async () => {
        const index = await RecordingIndex.ofCorpus(files, join(folder, 'data.csv'));
        for (const cell of cells) await index.require(cell);
      });
      console.log(`100,000 files, ${form}: ${(1000 * seconds).toFixed(0)} ms`);
    }
    rmSync(folder, { recursive: true });
  },
};
