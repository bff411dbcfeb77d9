import { mean, range } from 'd3-array';
import type { Phone } from '../../corpus/alignment/phones';
import { lengthOf } from '../../corpus/keys/stretches';
import { createMatrix, type Matrix } from '../../numeric/matrix';
import { painteParameters, secondsAt } from '../../signal/painte/model';
import { durationScorer } from './durations';
import type { MeasuredSyllable } from './measures';
import type { Extremes } from './melody';

interface DurationScores {
  phoneScore: (phone: Phone) => number;
  syllableScore: (syllable: MeasuredSyllable) => number;
}

/** A syllable among its neighbours. */
interface Setting extends DurationScores {
  own: MeasuredSyllable;
  /** Pitch at the syllable's core and at its edge. */
  core: number;
  edge: number;
  /** Syllables to the stressed one before and after, or to just beyond the run. */
  sinceStress: number;
  untilStress: number;
  /** Pitch from the last stress to the syllable, from the syllable to the next stress, and further off. */
  lead: Extremes;
  foot: Extremes;
  earlier: Extremes;
  later: Extremes;
  loudness: Extremes;
  /** The mean z-score of the durations of the syllables nearby. */
  slowness: number;
}

type Feature = [name: string, value: (setting: Setting) => number | boolean | undefined];
type Measure = [
  name: string,
  value: (syllable: MeasuredSyllable, setting: Setting) => number | boolean | undefined,
];

/** How far the wider context reaches on each side. */
const contextSeconds = 1.5;
const contextSyllables = 6;
const stressLevels = { none: 0, secondary: 1, primary: 2 };

const pitchAt = ({ run }: MeasuredSyllable, seconds: number): number => run.melody.pitch.at(seconds);
const pitchIn = (syllable: MeasuredSyllable, time: number): number =>
  pitchAt(syllable, secondsAt(syllable.window, time));
const signed = (value: number): string => `${value > 0 ? '+' : ''}${value}`;

/** Taken of the syllable and of its neighbours. */
const measures: Measure[] = [
  ['stress', ({ stress }) => stressLevels[stress]],
  ['duration', lengthOf],
  [
    'duration z-score for the tempo',
    (syllable, { syllableScore, slowness }) => syllableScore(syllable) - slowness,
  ],
  ['phone duration z-score', ({ phones }, { phoneScore }) => mean(phones, phoneScore)],
  ['vowel duration z-score', ({ nucleus }, { phoneScore }) => nucleus && phoneScore(nucleus)],
  ['intensity', ({ decibels }, { loudness }) => decibels.high - loudness.high],
  ['mean intensity', ({ decibels }, { loudness }) => decibels.mean - loudness.mean],
  ['voiced share', (syllable) => syllable.run.melody.voice.over(syllable).mean],
  ['mean pitch', ({ pitch }) => pitch.mean],
  ['top over core', ({ pitch }, { core }) => pitch.high - core],
  ['bottom over core', ({ pitch }, { core }) => pitch.low - core],
  ['pitch change', (syllable) => pitchIn(syllable, 0.9) - pitchIn(syllable, 0.2)],
  ['ends word', ({ word, run, place }) => run.members[place + 1]?.word !== word],
];

const painteMeasures = [...painteParameters, 'error' as const].map((name): Measure => [
  `PaIntE ${name}`,
  ({ painte }) => painte?.[name],
]);

function around(offsets: number[], list: Measure[]): Feature[] {
  return offsets.flatMap((offset) =>
    list.map(([name, value]): Feature => [
      offset === 0 ? name : `${name}, syllable ${signed(offset)}`,
      (setting) => {
        const neighbour = setting.own.run.members[setting.own.place + offset];
        return neighbour && value(neighbour, setting);
      },
    ]),
  );
}

const stretchFeatures = (['lead', 'foot', 'earlier', 'later'] as const).flatMap((name): Feature[] => [
  [`${name} top over core`, (setting) => setting[name].high - setting.core],
  [`${name} bottom over core`, (setting) => setting[name].low - setting.core],
  [`${name} mean over core`, (setting) => setting[name].mean - setting.core],
  [`${name} top over foot top`, (setting) => setting[name].high - setting.foot.high],
  [`${name} bottom over own bottom`, (setting) => setting[name].low - setting.own.pitch.low],
  [`${name} range`, (setting) => setting[name].high - setting[name].low],
  [`${name} top time`, (setting) => setting[name].highSeconds - setting.own.coreSeconds],
  [`${name} bottom time`, (setting) => setting[name].lowSeconds - setting.own.coreSeconds],
]);

const contourFeatures: Feature[] = [
  ['pitch at core', ({ core }) => core],
  ...range(-1, 2.1, 0.25).flatMap((time): Feature[] => [
    [`pitch at ${time} over mean`, ({ own }) => pitchIn(own, time) - own.pitch.mean],
    [
      `pitch change from ${time - 0.25} to ${time + 0.25}`,
      ({ own }) => pitchIn(own, time + 0.25) - pitchIn(own, time - 0.25),
    ],
  ]),
  ...[-300, -200, -100, -50, 50, 100, 150, 200, 300, 400].map((ms): Feature => [
    `pitch ${signed(ms)} ms from core`,
    ({ own, core }) => pitchAt(own, own.coreSeconds + ms / 1000) - core,
  ]),
  ...[0.25, 0.5, 0.75].flatMap((time): Feature[] => [
    [
      `sag at ${time}`,
      ({ own }) => (pitchIn(own, time - 1) + pitchIn(own, time + 1)) / 2 - pitchIn(own, time),
    ],
    [
      `bend at ${time}`,
      ({ own }) => (pitchIn(own, time - 0.4) + pitchIn(own, time + 0.4)) / 2 - pitchIn(own, time),
    ],
  ]),
  ['rise to foot top', ({ own, foot }) => foot.high - own.pitch.low],
  [
    'share of rise made at core',
    ({ own, foot, core }) => (core - own.pitch.low) / (foot.high - own.pitch.low + 0.5),
  ],
  [
    'share of rise made at end',
    ({ own, foot }) => (pitchIn(own, 1) - own.pitch.low) / (foot.high - own.pitch.low + 0.5),
  ],
  ['foot top', ({ foot }) => foot.high],
  ['time of top', ({ own }) => (own.pitch.highSeconds - own.startSeconds) / lengthOf(own)],
  ['time of bottom', ({ own }) => (own.pitch.lowSeconds - own.startSeconds) / lengthOf(own)],
];

const edgeFeatures: Feature[] = [
  ['pitch at end', ({ edge }) => edge],
  ...[50, 100, 200, 400].map((ms): Feature => [
    `pitch change in last ${ms} ms`,
    ({ own, edge }) => edge - pitchAt(own, own.edgeSeconds - ms / 1000),
  ]),
  ['end over own top', ({ own, edge }) => edge - own.pitch.high],
  ['end over own bottom', ({ own, edge }) => edge - own.pitch.low],
  ['end over lead top', ({ own, lead, edge }) => edge - Math.max(lead.high, own.pitch.high)],
  ['end over lead bottom', ({ own, lead, edge }) => edge - Math.min(lead.low, own.pitch.low)],
  ['intensity at end', ({ own }) => own.run.melody.decibels.at(own.edgeSeconds) - own.decibels.high],
  ['pause after', ({ own }) => own.pauseAfterSeconds],
];

const placeFeatures: Feature[] = [
  ['syllables since pause', ({ own }) => own.place],
  ['syllables until pause', ({ own }) => own.run.members.length - 1 - own.place],
  ['seconds since pause', ({ own }) => own.startSeconds - own.run.startSeconds],
  ['seconds until pause', ({ own }) => own.run.endSeconds - own.endSeconds],
  ['syllables since stress', ({ sinceStress }) => sinceStress],
  ['syllables until stress', ({ untilStress }) => untilStress],
  ['first stress of run', ({ own, sinceStress }) => sinceStress > own.place],
  ['last stress of run', ({ own, untilStress }) => own.place + untilStress >= own.run.members.length],
  ['seconds since word start', ({ own }) => own.startSeconds - own.word.startSeconds],
  ['seconds until word end', ({ own }) => own.word.endSeconds - own.endSeconds],
  ['comma after word', ({ own }) => /[,;:]\W*$/.test(own.word.label)],
  ['full stop after word', ({ own }) => /[.!]\W*$/.test(own.word.label)],
  ['question mark after word', ({ own }) => /\?\W*$/.test(own.word.label)],
];

const fixedFeatures = [
  ...around([0, -1, 1, -2, 2], measures),
  ...around([0, -1, 1], painteMeasures),
  ...stretchFeatures,
  ...contourFeatures,
  ...edgeFeatures,
  ...placeFeatures,
];

/** A row for each syllable. `tags` are the parts of speech that get a column. What a corpus lacks is NaN. */
export function syllableFeatures(
  syllables: readonly MeasuredSyllable[],
  tags: readonly string[],
): { names: string[]; values: Matrix } {
  const tagMeasures = tags.map((tag): Measure => [
    `is ${tag}`,
    ({ partOfSpeech }) => (partOfSpeech === undefined ? undefined : partOfSpeech === tag),
  ]);
  const features = [...fixedFeatures, ...around([0, 1], tagMeasures)];
  const scores = {
    phoneScore: durationScorer(
      syllables.flatMap(({ phones }) => phones),
      ({ symbol }) => symbol,
    ),
    syllableScore: durationScorer(syllables, ({ label }) => label),
  };
  const values = createMatrix(syllables.length, features.length);
  syllables.forEach((syllable, row) => {
    const setting = settingOf(syllable, scores);
    features.forEach(
      ([, value], column) => (values.data[row * features.length + column] = Number(value(setting))),
    );
  });
  return { names: features.map(([name]) => name), values };
}

function settingOf(own: MeasuredSyllable, scores: DurationScores): Setting {
  const { members, melody } = own.run;
  const stepsToStress = (direction: number): number => {
    let steps = 1;
    while (members[own.place + direction * steps]?.stress === 'none' && steps < contextSyllables) steps++;
    return steps;
  };
  const [sinceStress, untilStress] = [stepsToStress(-1), stepsToStress(1)];
  const leadStart = members[Math.max(0, own.place - sinceStress)].startSeconds;
  const footEnd = members[own.place + untilStress - 1].edgeSeconds;
  const [from, to] = [own.startSeconds - contextSeconds, own.endSeconds + contextSeconds];
  const pitchOver = (startSeconds: number, endSeconds: number): Extremes =>
    melody.pitch.over({ startSeconds, endSeconds });
  return {
    own,
    core: pitchAt(own, own.coreSeconds),
    edge: pitchAt(own, own.edgeSeconds),
    sinceStress,
    untilStress,
    lead: pitchOver(leadStart, own.startSeconds),
    foot: pitchOver(own.coreSeconds, footEnd),
    earlier: pitchOver(from, own.startSeconds),
    later: pitchOver(own.endSeconds, to),
    loudness: melody.decibels.over({ startSeconds: from, endSeconds: to }),
    slowness:
      mean(
        members.slice(Math.max(0, own.place - contextSyllables), own.place + contextSyllables),
        scores.syllableScore,
      ) ?? NaN,
    ...scores,
  };
}
