import type { ByteSource } from '../../base/files';
import { identifyCodec, type Codec } from './ogg-codecs';
import { readPages, type Page } from './ogg-pages';
import { AudioError, chunkBytes, seekOffset, type SampleStream } from './stream';

interface Headers {
  codec: Codec;
  packets: Buffer[];
  serial: number;
  /** Where the sound begins. */
  end: number;
}

export async function openOgg(source: ByteSource): Promise<SampleStream> {
  const headers = await readHeaders(source);
  const { codec } = headers;
  const last = await findLastPage(source, headers.end);
  if (last && last.serial !== headers.serial) {
    throw new AudioError('it holds several streams. Convert it to WAV or FLAC');
  }
  let opening = await decodeOpening(source, headers);
  const origin = (opening?.startGranule ?? 0) + codec.delay;
  return {
    rateHz: codec.rateHz,
    channelCount: codec.channelCount,
    sampleCount: Math.max(0, (last?.granule ?? 0) - origin),
    async *decode(first) {
      const isEarly = async (offset: number): Promise<boolean> => {
        const page = await firstPage(source, offset);
        return page !== undefined && page.granule - origin <= first - codec.runUp;
      };
      const from = first === 0 ? headers.end : await seekOffset(headers.end, source.size, isEarly);
      // Starting a decoder takes as long as decoding a sentence, so the one that has read the first page goes on.
      const resumed = from === headers.end ? opening : undefined;
      opening = undefined;
      const decoder = resumed?.decoder ?? (await codec.start(headers.packets));
      let end = -codec.delay;
      try {
        for await (const page of readPages(source, from)) {
          const channels = page.end === resumed?.end ? resumed.channels : await decoder.decode(page.packets);
          const length = channels.at(0)?.length ?? 0;
          // The last page's granule says where to cut its samples off, not where they lie.
          const position = page.isLast ? end : page.granule - origin - length;
          end = position + length;
          if (length > 0) yield { position, channels };
        }
      } finally {
        decoder.release?.();
      }
    },
  };
}

async function readHeaders(source: ByteSource): Promise<Headers> {
  const packets: Buffer[] = [];
  for await (const page of readPages(source, 0)) {
    packets.push(...page.packets);
    const codec = identifyCodec(packets[0]);
    if (packets.length >= codec.headerCount) return { codec, packets, serial: page.serial, end: page.end };
  }
  throw new AudioError('it is damaged, or cut off before the sound begins');
}

async function firstPage(source: ByteSource, from: number): Promise<Page | undefined> {
  for await (const page of readPages(source, from)) return page;
  return undefined;
}

async function findLastPage(source: ByteSource, start: number): Promise<Page | undefined> {
  let last: Page | undefined;
  for (let from = source.size, bytes = chunkBytes; !last && from > start; bytes *= 2) {
    from = Math.max(start, from - bytes);
    for await (const page of readPages(source, from)) last = page;
  }
  return last;
}

/** The first page of sound, which tells where the stream starts: one captured from a broadcast does not count from zero. */
async function decodeOpening(source: ByteSource, { codec, packets, end }: Headers) {
  const page = await firstPage(source, end);
  if (!page || page.isLast) return undefined;
  const decoder = await codec.start(packets);
  const channels = await decoder.decode(page.packets);
  return {
    decoder,
    channels,
    end: page.end,
    startGranule: Math.max(0, page.granule - (channels.at(0)?.length ?? 0)),
  };
}
