import type { TimeSpan } from '../../formats/praat/textgrid';
import { fitPainte, painteTimes } from '../../signal/painte/fit';
import { secondsAt, type Painte, type PainteWindow } from '../../signal/painte/model';
import type { PitchTrack } from '../../signal/pitch/track';
import { melodyOf, type Extremes, type Melody } from './melody';
import { shortestPauseSeconds, type PlacedSyllable } from './syllables';

/** Syllables between two pauses. */
export interface Run extends TimeSpan {
  members: MeasuredSyllable[];
  melody: Melody;
}

export interface MeasuredSyllable extends PlacedSyllable {
  run: Run;
  /** Its place in the run. */
  place: number;
  /** NaN at the end of the recording. */
  pauseAfterSeconds: number;
  pitch: Extremes;
  decibels: Extremes;
  /** The middle of the vowel, or else the loudest moment. */
  coreSeconds: number;
  /** Its end, or its word's if it is the last syllable of that. */
  edgeSeconds: number;
  window: PainteWindow;
  /** Undefined in a run without voice. */
  painte?: Painte & { error: number };
}

/** Pitch drawn through a voiceless sound counts for this much in the fit. */
const voicelessWeight = 0.1;

// A tier may mark only the stressed syllable of each word, so pauses lie between words.
const startOf = ({ startSeconds, word }: PlacedSyllable): number => Math.min(startSeconds, word.startSeconds);
const endOf = ({ endSeconds, word }: PlacedSyllable): number => Math.max(endSeconds, word.endSeconds);

export function measureSyllables(
  syllables: readonly PlacedSyllable[],
  track: PitchTrack,
  referenceHz: number,
): MeasuredSyllable[] {
  const measured: MeasuredSyllable[] = [];
  syllables.forEach((syllable, index) => {
    const pauseSeconds = index + 1 < syllables.length ? startOf(syllables[index + 1]) - endOf(syllable) : NaN;
    if (pauseSeconds < shortestPauseSeconds) return;
    const members = syllables.slice(measured.length, index + 1);
    const span = { startSeconds: startOf(members[0]), endSeconds: endOf(syllable) };
    const run: Run = { ...span, members: [], melody: melodyOf(track, span, referenceHz) };
    run.members = members.map((_, place) => measure(members, place, run, pauseSeconds));
    for (const member of run.members) measured.push(member);
  });
  return measured;
}

function measure(members: PlacedSyllable[], place: number, run: Run, pauseSeconds: number): MeasuredSyllable {
  const syllable = members[place];
  const { startSeconds, endSeconds, nucleus } = syllable;
  const decibels = run.melody.decibels.over(syllable);
  const vowel = nucleus ?? syllable;
  const middleSeconds = (vowel.startSeconds + vowel.endSeconds) / 2;
  const window = {
    beforeSeconds: members[place - 1]?.startSeconds ?? run.startSeconds,
    startSeconds,
    endSeconds,
    afterSeconds: members[place + 1]?.endSeconds ?? run.endSeconds,
  };
  return {
    ...syllable,
    run,
    place,
    pauseAfterSeconds: place === members.length - 1 ? pauseSeconds : 0,
    pitch: run.melody.pitch.over(syllable),
    decibels,
    coreSeconds: nucleus || Number.isNaN(decibels.highSeconds) ? middleSeconds : decibels.highSeconds,
    edgeSeconds: members[place + 1]?.word === syllable.word ? endSeconds : endOf(syllable),
    window,
    painte: fitWindow(window, run.melody),
  };
}

/** The window stops at a pause. */
export function fitWindow(window: PainteWindow, { pitch, voice }: Melody): MeasuredSyllable['painte'] {
  const semitones = new Float32Array(painteTimes.length);
  const weights = new Float32Array(painteTimes.length);
  painteTimes.forEach((time, point) => {
    const seconds = secondsAt(window, time);
    const isInside = seconds > window.beforeSeconds && seconds < window.afterSeconds;
    semitones[point] = pitch.at(seconds);
    weights[point] = isInside ? Math.max(voicelessWeight, voice.at(seconds)) : 0;
  });
  return Number.isNaN(semitones[0]) ? undefined : fitPainte(semitones, weights);
}
