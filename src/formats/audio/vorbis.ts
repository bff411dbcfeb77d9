// Starting a Vorbis decoder takes longer than decoding a sentence. The files of a corpus mostly have the same
// headers, and a decoder remembers only its last packet, so one decoder serves them in turn.
import type { OggVorbisDecoder } from '@wasm-audio-decoders/ogg-vorbis';
import type { PacketDecoder } from './stream';

type VorbisPages = Parameters<OggVorbisDecoder['decodeOggPages']>[0];

let idle: { headers: Buffer; decoder: OggVorbisDecoder } | undefined;

export async function startVorbis(identification: Buffer, vorbisSetup: Buffer): Promise<PacketDecoder> {
  const headers = Buffer.concat([identification, vorbisSetup]);
  const used = idle?.headers.equals(headers) ? idle.decoder : undefined;
  idle = undefined;
  const decoder = used ?? new (await import('@wasm-audio-decoders/ogg-vorbis')).OggVorbisDecoder();
  await decoder.ready;

  // The library takes pages, of which it reads only these fields. The header goes with the first packets:
  // given it alone, the library makes as many empty channels as an unset number in its memory says.
  const decodeAll = (packets: Buffer[]) => {
    const codecFrames = packets.map((packet) => ({ data: packet, header: { vorbisSetup } }));
    return decoder.decodeOggPages([{ data: identification, codecFrames }] as unknown as VorbisPages);
  };
  let holdsOtherStream = used !== undefined;
  let isSound = false;
  return {
    async decode(packets) {
      isSound = false;
      // A new decoder gives nothing for the first packet. A used one overlaps it with the other stream's last.
      let first = 0;
      while (holdsOtherStream && first < packets.length)
        holdsOtherStream = (await decodeAll([packets[first++]])).samplesDecoded === 0;
      const { channelData, samplesDecoded, errors } = await decodeAll(packets.slice(first));
      isSound = samplesDecoded > 0 && errors.length === 0;
      return channelData;
    },
    release() {
      if (isSound) idle = { headers, decoder };
    },
  };
}
