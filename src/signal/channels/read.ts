import { range } from 'd3-array';
import { isInputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { withRecording, type Recording } from '../../formats/audio/read';
import { joinSamples, type Sound, type Stretch } from '../../formats/audio/sound';
import { analysisRateHz } from '../pitch/bands';
import { resample } from '../resample';
import { compareChannels, oneChannel, type Channels } from './compare';

/** A long recording is judged by excerpts that are spread over it. */
const excerpts = { count: 20, seconds: 3 };
const rememberedFiles = 256;

const remembered = new Map<string, Channels>();

/**
 * Opens the speech in a recording: on `channel` if one is given, and otherwise on the best. Only channels with
 * different speakers are mixed.
 */
export function withSpeech<Result>(
  files: Files,
  { path, channel }: { path: string; channel?: number },
  use: (recording: Recording) => Promise<Result> | Result,
): Promise<Result> {
  return withRecording(files, path, async (recording) => {
    // A table may name the channel that a single one was once cut from.
    if (recording.channelCount === 1) return use(recording);
    if (channel !== undefined) return use(recording.onChannel(channel));
    const { best, speakers } = await channelsOf(files, recording);
    return use(speakers.length > 0 ? recording : recording.onChannel(best));
  });
}

export async function channelsOf(files: Files, recording: Recording): Promise<Channels> {
  if (recording.channelCount === 1) return oneChannel;
  const key = await files.contentHash(recording.path);
  const channels = remembered.get(key) ?? compareChannels(await readExcerpts(recording));
  remembered.set(key, channels);
  if (remembered.size > rememberedFiles) remembered.delete([...remembered.keys()][0]);
  return channels;
}

async function readExcerpts(recording: Recording): Promise<Sound[]> {
  const { durationSeconds, channelCount, rateHz } = recording;
  const spacing = durationSeconds / excerpts.count;
  const stretches: (Stretch | undefined)[] =
    spacing <= excerpts.seconds
      ? [undefined]
      : range(excerpts.count).map((at) => ({
          startSeconds: at * spacing,
          endSeconds: at * spacing + excerpts.seconds,
        }));
  const blocks: Float32Array[][] = [];
  for (const stretch of stretches) {
    try {
      for await (const block of recording.channelBlocks(stretch)) blocks.push(block);
    } catch (error) {
      // Damage is reported to whoever reads that part, and the rest stays usable.
      if (!isInputError(error)) throw error;
    }
  }
  return range(channelCount).map((at) =>
    resample({ samples: joinSamples(blocks.map((block) => block[at])), rateHz }, analysisRateHz),
  );
}
