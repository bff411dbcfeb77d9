import { amplify, OtherFormatError, type PacketDecoder } from './stream';
import { startVorbis } from './vorbis';

export interface Codec {
  rateHz: number;
  channelCount: number;
  headerCount: number;
  /** Samples that coding added before the sound. */
  delay: number;
  /** Samples to decode after a seek before the output is right. */
  runUp: number;
  start(headers: Buffer[]): Promise<PacketDecoder>;
}

export function identifyCodec(header: Buffer): Codec {
  const name = header.toString('latin1', 0, 8);
  if (name.startsWith('\x01vorbis') && header.length >= 30) return vorbis(header);
  if (name === 'OpusHead' && header.length >= 19) return opus(header);
  throw new OtherFormatError();
}

function vorbis(header: Buffer): Codec {
  return {
    rateHz: header.readUInt32LE(12),
    channelCount: header[11],
    headerCount: 3,
    delay: 0,
    runUp: 8192,
    start: ([identification, , setup]) => startVorbis(identification, setup),
  };
}

/** RFC 7845. */
function opus(header: Buffer): Codec {
  const channels = header[9];
  const gain = 10 ** (header.readInt16LE(16) / 256 / 20);
  const mapping =
    header[18] === 0
      ? {}
      : {
          streamCount: header[19],
          coupledStreamCount: header[20],
          channelMappingTable: [...header.subarray(21)],
        };
  return {
    rateHz: 48000,
    channelCount: channels,
    headerCount: 2,
    delay: header.readUInt16LE(10),
    runUp: 24000,
    async start() {
      const decoder = new (await import('opus-decoder')).OpusDecoder({ channels, ...mapping });
      await decoder.ready;
      return {
        decode: (packets) => Promise.resolve(amplify(decoder.decodeFrames(packets).channelData, gain)),
      };
    },
  };
}
