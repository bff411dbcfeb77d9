import { join } from 'node:path';
import { group, range } from 'd3-array';
import { listRecordings } from '../../src/corpus/recordings/list';
import { createRandom } from '../../src/numeric/random';
import { guessSpeakers } from '../../src/speech/speakers/guess';
import { speakerNamer } from '../../src/speech/speakers/rule';
import { jobContext } from '../../test/support/context';

interface Item {
  audio: string;
  speaker: string;
  /** Its sentence, emotion or tone. */
  condition: string;
}

/** The thresholds were set on these speakers, on ARCTIC, the Mandarin syllables and the sample. */
const development = '1072 1451 15 1600 1620 1646 1649 1656 1663 1684 03 08 10 13'.split(' ');
const corpora = {
  bestiary: /^audio\/contour_(?<speaker>\d+)_(?<condition>\d+)/,
  emodb: /^audio\/(?<speaker>\d\d)...(?<condition>.)/,
  timit: /^audio\/(?<speaker>.+)_(?<condition>..)/,
  'fda-pitch': /^(?<speaker>..)\d\d(?<condition>\d)/,
  librispeech: /^seven-each\/(?<speaker>\d+)-\d+-\d+(?<condition>\d)/,
};
const drawCount = 20;

export const parts = {
  /** Folders drawn from each corpus, under names that do not show which part is the speaker. */
  guess: (data: string) => drawFolders(data, false),
  development: (data: string) => drawFolders(data, true),

  async folders(data: string) {
    const { files, pool } = jobContext();
    const names =
      'bestiary emodb timit fda-pitch librispeech/seven-each librispeech/one-each arctic ljspeech mandarin todi';
    for (const name of names.split(' ')) {
      const recordings = (await listRecordings(files, join(data, name))).filter(({ audio }) => audio);
      const { rule = '' } = await guessSpeakers(
        recordings.map((recording) => ({ ...recording, cells: {} })),
        pool,
      );
      console.log(
        `${name}: ${rule}, ${new Set(recordings.map(({ file }) => speakerNamer(rule)(file))).size} speakers`,
      );
    }
  },
};

async function drawFolders(data: string, isDevelopment: boolean) {
  const { files, pool } = jobContext();
  for (const [name, pattern] of Object.entries(corpora)) {
    const items = (await listRecordings(files, join(data, name)))
      .flatMap(({ file, audio }) =>
        audio && pattern.test(file) ? ({ audio, ...pattern.exec(file)?.groups } as Item) : [],
      )
      .filter(({ speaker }) => development.includes(speaker) === isDevelopment);
    const bySpeaker = [...group(items, ({ speaker }) => speaker).values()];
    if (bySpeaker.length === 0) continue;
    const { shuffle } = createRandom(1);
    const some = <Value>(values: Value[], count: number) => shuffle([...values]).slice(0, count);
    const byCondition = (item: Item, at: number) => `x${item.condition}_y${item.speaker}_${at}`;
    const kinds: Record<string, [() => Item[], (item: Item, at: number) => string]> = {
      'five speakers, condition first': [() => some(bySpeaker, 5).flat(), byCondition],
      'two speakers, condition first': [() => some(bySpeaker, 2).flat(), byCondition],
      'one speaker in several conditions': [() => some(bySpeaker, 1).flat(), byCondition],
      'one speaker as anna_s1 to anna_s6': [
        () => some(some(bySpeaker, 1)[0], 6),
        (_, at) => `anna_s${at + 1}`,
      ],
      'one clip a speaker': [
        () => some(bySpeaker, 6).flatMap((own) => some(own, 1)),
        (_, at) => `anna_s${at + 1}`,
      ],
    };
    const results: string[] = [];
    for (const [kind, [draw, nameOf]] of Object.entries(kinds)) {
      let right = 0;
      for (const drawn of range(drawCount).map(draw)) {
        const clips = drawn.map((item, at) => ({ ...item, file: `${nameOf(item, at)}.wav`, cells: {} }));
        const speakerOf = speakerNamer((await guessSpeakers(clips, pool)).rule ?? '');
        const count = (key: (clip: (typeof clips)[number]) => string) => new Set(clips.map(key)).size;
        const both = count(({ file, speaker }) => `${speakerOf(file)} ${speaker}`);
        right += Number(
          both === count(({ speaker }) => speaker) && both === count(({ file }) => speakerOf(file)),
        );
      }
      results.push(`${kind} ${right}`);
    }
    console.log(`${name}, right of ${drawCount}: ${results.join('; ')}`);
  }
}
