import { basename } from 'node:path';
import type { ByteSource } from '../../base/files';
import { openAiff } from './aiff';
import { openSphere } from './sphere';
import { AudioError, OtherFormatError, readBuffer, type SampleStream } from './stream';
import { openWav } from './wav';

/** MP4 and QuickTime, WebM, AAC, AMR, AU, Wave64, CAF and WMA, which apps often save as .wav or .mp3. */
const otherFormats =
  /^(....(ftyp|moov|mdat|wide)|.E\xdf\xa3|\xff[\xf0\xf1\xf8\xf9]|#!AMR|\.snd|riff|caff|0&\xb2u)/s;

/** Tells the format from the content, since extensions lie. Decoders are loaded when first needed. */
export async function openStream(
  source: ByteSource,
  path: string,
  stamp: () => Promise<string>,
): Promise<SampleStream> {
  if (source.size === 0) throw new AudioError('the file is empty');
  let start = 0;
  let head = await readBuffer(source, 0, 64);
  if (head.length >= 10 && head.toString('latin1', 0, 3) === 'ID3') {
    start = 10 + head.subarray(6, 10).reduce((size, byte) => size * 128 + (byte & 127), 0);
    head = await readBuffer(source, start, 64);
  }
  const text = head.toString('latin1');
  if (/^(RIFF|RIFX|RF64|BW64)....WAVE/s.test(text)) return openWav(source, text.slice(0, 4));
  if (/^FORM....AIF[FC]/s.test(text)) return openAiff(source, text[11] === 'C');
  if (text.startsWith('NIST_1A')) return openSphere(source);
  if (text.startsWith('fLaC')) return (await import('./flac')).openFlac(source, start);
  if (text.startsWith('OggS')) return (await import('./ogg')).openOgg(source);
  if (text.startsWith('version https://git-lfs')) {
    throw new AudioError(
      `it is a git LFS pointer, not the recording. Install git LFS, then run "git lfs pull" in the repository to fetch ${basename(path)} and the others`,
    );
  }
  if (/^(\.\.\/)*\.git\/annex\/|^\/annex\/objects\//.test(text)) {
    throw new AudioError('it is a git-annex pointer, not the recording. Run "git annex get" to fetch it');
  }
  // MP3 has no signature, and a capture may begin in the middle of a frame.
  const mayBeMp3 = start > 0 || (head[0] === 0xff && head[1] >= 0xe0) || /\.mp3$/i.test(path);
  if (mayBeMp3 && !otherFormats.test(text))
    return (await import('./mp3')).openMp3(source, start, await stamp());
  if (otherFormats.test(text) || !/\.(wav|flac|ogg|aiff?)$/i.test(path)) throw new OtherFormatError();
  throw new AudioError(
    'it is not sound in any format that Tunemap knows. If it plays elsewhere, convert it to WAV',
  );
}
