import { InputError, messageOf } from '../../base/errors';

/** In the order in which they found a recording: a Pitch file stands for one whose sound is absent. */
export const extensionsOf = {
  audio: ['wav', 'flac', 'mp3', 'ogg', 'opus', 'oga', 'aiff', 'aif', 'aifc', 'sph'],
  pitch: ['Pitch'],
  pitchTier: ['PitchTier'],
  textGrid: ['TextGrid'],
  transcript: ['lab', 'txt'],
};

export type FileKind = keyof typeof extensionsOf;

export const fileKinds = Object.keys(extensionsOf) as FileKind[];

export const kindNames: Record<FileKind, string> = {
  audio: 'recording',
  pitch: 'Pitch file',
  pitchTier: 'PitchTier',
  textGrid: 'TextGrid',
  transcript: 'transcript',
};

/** What phones, cameras and older programs write. Most of it is read through ffmpeg. */
// prettier-ignore
export const otherAudioExtensions = [
  'm4a', 'm4b', 'aac', 'amr', 'awb', '3gp', '3gpp', '3ga', '3g2', 'caf', 'wma', 'au', 'snd', 'w64', 'wv', 'ac3', 'mka',
  'weba', 'spx', 'mp2', 'bwf', 'rf64', 'wave', 'nist', 'ape', 'gsm', 'voc', 'ra', 'dss', 'nsp',
  'mp4', 'm4v', 'mov', 'webm', 'mkv', 'avi', 'wmv', 'mpg', 'mpeg', 'mts', 'm2ts', 'flv', 'ogv', 'mxf', 'vob', 'asf',
];

const kindOfExtension = new Map<string, FileKind>([
  ...fileKinds.flatMap((kind) =>
    extensionsOf[kind].map((extension) => [extension.toLowerCase(), kind] as const),
  ),
  ...otherAudioExtensions.map((extension) => [extension, 'audio'] as const),
]);

export interface FileName {
  /** The path without its extension. Only known extensions count, so `s1.take2` is all stem. */
  stem: string;
  /** In lower case, without the dot. */
  extension: string;
  kind?: FileKind;
}

export function splitName(path: string): FileName {
  const dot = path.lastIndexOf('.');
  const extension = dot > 0 ? path.slice(dot + 1).toLowerCase() : '';
  const kind = kindOfExtension.get(extension);
  return kind ? { stem: path.slice(0, dot), extension, kind } : { stem: path, extension: '' };
}

/** How many of their last parts two paths share. */
export function sharedEnding(a: readonly string[], b: readonly string[]): number {
  let count = 0;
  while (count < a.length && a.at(-1 - count) === b.at(-1 - count)) count++;
  return count;
}

/**
 * The speaker of a file by a pattern: its first group, or all that it matches if it has none. The pattern
 * is tried on the name without and with its extension, then on the whole path, for a folder per speaker.
 */
export function speakerFinder(pattern: string | undefined): (file: string) => string | undefined {
  if (!pattern) return () => undefined;
  let expression: RegExp;
  try {
    // Python spells a named group with a P.
    expression = new RegExp(pattern.normalize().replaceAll('(?P<', '(?<'));
  } catch (error) {
    throw new InputError(`The speaker pattern cannot be used. ${messageOf(error)}.`);
  }
  return (file) => {
    const path = file.normalize().replaceAll('\\', '/');
    const name = path.slice(path.lastIndexOf('/') + 1);
    const match = expression.exec(splitName(name).stem) ?? expression.exec(name) ?? expression.exec(path);
    return (match && match[match.length > 1 ? 1 : 0]) || undefined;
  };
}
