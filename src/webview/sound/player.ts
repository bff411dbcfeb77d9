import { signal } from '@preact/signals';
import type { Sound } from '../../formats/audio/sound';
import { editor } from '../host/connection';
import { HostError } from '../host/host-error';
import { hummedRow } from './hummed-row';

export interface Playback {
  /** Set when it is a row's own recording. */
  row?: number;
  durationSeconds: number;
  /** For a play head: how far into the sound it is now. */
  seconds: () => number;
}

const cachedClips = 48;

export const playing = signal<Playback | undefined>(undefined);
/** Why the row that was last asked for could not be played. One with no recording is hummed instead. */
export const soundFailure = signal<{ row: number; error: unknown; isHummed: boolean } | undefined>(undefined);

const clips = new Map<number, Promise<Sound>>();
let context: AudioContext | undefined;
let source: AudioBufferSourceNode | undefined;
let lastRequest = 0;

/** A row's recording, or its stretch of one. */
export function clipOf(row: number): Promise<Sound> {
  const clip = clips.get(row) ?? editor.clip(row);
  clips.delete(row);
  clips.set(row, clip);
  clip.catch(() => clips.get(row) === clip && clips.delete(row));
  const [oldest] = clips.keys();
  if (clips.size > cachedClips) clips.delete(oldest);
  return clip;
}

/** So that these rows sound at once when their turn comes. */
export function prefetchRows(rows: readonly number[]): void {
  for (const row of rows) clipOf(row).catch(() => undefined);
}

export function forgetSounds(): void {
  clips.clear();
  soundFailure.value = undefined;
}

/** Resolves when the sound stops: to true if it played to its end. A failure goes to `soundFailure`. */
export async function playRow(row: number, fromSeconds = 0): Promise<boolean> {
  stop();
  const request = lastRequest;
  try {
    const sound = await clipOf(row);
    if (request !== lastRequest) return false;
    soundFailure.value = undefined;
    return await playSound(sound, { row, fromSeconds });
  } catch (error) {
    if (request !== lastRequest) return false;
    const isHummed = error instanceof HostError && error.failure.isNotFound === true;
    soundFailure.value = { row, error, isHummed };
    return isHummed && playSound(hummedRow(row), { row });
  }
}

/** Resolves when the sound stops: to true if it played to its end. */
export function playSound(
  { samples, rateHz }: Sound,
  { row, fromSeconds = 0 }: { row?: number; fromSeconds?: number } = {},
): Promise<boolean> {
  stop();
  const audio = (context ??= new AudioContext({ latencyHint: 'interactive' }));
  // A webview's audio starts suspended, until the first click or key in it.
  void audio.resume();
  const buffer = audio.createBuffer(1, samples.length, rateHz);
  buffer.getChannelData(0).set(samples);
  const node = (source = new AudioBufferSourceNode(audio, { buffer }));
  node.connect(audio.destination);
  node.start(0, fromSeconds);
  const startedAt = audio.currentTime - fromSeconds;
  playing.value = { row, durationSeconds: buffer.duration, seconds: () => audio.currentTime - startedAt };
  return new Promise((resolve) => {
    node.onended = () => {
      resolve(source === node);
      if (source === node) playing.value = source = undefined;
    };
  });
}

export function stop(): void {
  lastRequest++;
  source?.stop();
  playing.value = source = undefined;
}
