import { bisector } from 'd3-array';
import { toHertz } from '../../corpus/contours/pitch-scale';
import { lengthOf } from '../../corpus/keys/stretches';
import type { Recording } from '../../formats/audio/read';
import type { Sound, Stretch } from '../../formats/audio/sound';
import { valueAt } from '../../numeric/series';
import type { PitchTrack } from '../../signal/pitch/track';
import { resynthesise, type Imposed, type Piece } from '../../signal/resynthesis/overlap-add';
import type { System, Version } from './settings';
import { delayed } from '../../speech/clip-track';
import { semitonesAt, type Prosody } from './speech/prosody';
import { phonesOf, type Sentence } from './speech/sentences';

export interface Renderable extends Sentence {
  referenceHz: number;
  contour: { track: PitchTrack };
  prosody: Prosody;
  systems: Record<System, Prosody>;
}

/** Aligners cut a little into the first and last sounds. */
const marginSeconds = 0.1;
/** More would lift the noise in a phone that was hardly spoken. */
const mostGainDb = 9;

export function withMargins({ startSeconds, endSeconds }: Stretch): Stretch {
  return { startSeconds: Math.max(0, startSeconds - marginSeconds), endSeconds: endSeconds + marginSeconds };
}

export async function renderVersions(
  sentence: Renderable,
  recording: Recording,
): Promise<Record<Version, Sound>> {
  const clip = withMargins(sentence);
  const natural = await recording.read(clip);
  const clipTrack = delayed(sentence.contour.track, -clip.startSeconds);
  const render = (system: System): Sound => resynthesise(natural, clipTrack, imposedBy(sentence, system));
  return { natural, oracle: render('oracle'), predicted: render('predicted'), baseline: render('baseline') };
}

/** A system's prosody, in the times of the sentence's clip. */
export function imposedBy(sentence: Renderable, system: System): Required<Imposed> {
  const wanted = sentence.systems[system];
  const clip = withMargins(sentence);
  const phones = phonesOf(sentence).map(({ startSeconds, endSeconds }) => ({
    startSeconds: startSeconds - clip.startSeconds,
    endSeconds: endSeconds - clip.startSeconds,
  }));
  const byStart = bisector((phone: Stretch) => phone.startSeconds);
  const positionAt = (seconds: number): number => {
    const index = Math.max(0, byStart.right(phones, seconds) - 1);
    return index + Math.min(1, (seconds - phones[index].startSeconds) / lengthOf(phones[index]));
  };
  const gainsDb = wanted.levelsDb.map((level, phone) =>
    Math.max(-mostGainDb, Math.min(level - sentence.prosody.levelsDb[phone], mostGainDb)),
  );
  const unchanged = (startSeconds: number, endSeconds: number): Piece => ({
    startSeconds,
    endSeconds,
    seconds: endSeconds - startSeconds,
  });
  return {
    pieces: [
      unchanged(0, phones[0].startSeconds),
      ...phones.flatMap((phone, index) => [
        { ...phone, seconds: wanted.seconds[index] },
        ...pausePieces(phone.endSeconds, sentence.prosody.pauseSeconds[index], wanted.pauseSeconds[index]),
      ]),
      unchanged(phones[phones.length - 1].endSeconds, lengthOf(clip)),
    ],
    pitchHz: (seconds) => toHertz(semitonesAt(wanted, positionAt(seconds)), sentence.referenceHz),
    gainDb: (seconds) => valueAt(gainsDb, positionAt(seconds) - 0.5),
  };
}

/** A pause keeps its ends, where the words die away and start. Its middle is cut out, or filled with silence. */
function pausePieces(startSeconds: number, naturalSeconds: number, wantedSeconds: number): Piece[] {
  if (!(wantedSeconds > 0)) return [];
  const end = Math.min(naturalSeconds, wantedSeconds) / 2;
  const endSeconds = startSeconds + naturalSeconds;
  return [
    { startSeconds, endSeconds: startSeconds + end, seconds: end },
    { startSeconds, endSeconds: startSeconds, seconds: wantedSeconds - 2 * end },
    { startSeconds: endSeconds - end, endSeconds, seconds: end },
  ];
}
