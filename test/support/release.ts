import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { accentedFiles } from './accents';
import { alignedSpeech } from './aligned-speech';
import { folderWith } from './folders';
import { smallWav2vec2 } from './wav2vec2';

const within = (folder: string, files: Record<string, string | Uint8Array>) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));

/**
 * A copy of what version 0.1.0 stored, beside the synthetic speech that it was made from. `predicted/` holds
 * what that version's models answered.
 */
export function releasedProject(): string {
  const folder = folderWith({
    ...within('accented', accentedFiles(['a', 'b']).files),
    ...within('speech', alignedSpeech()),
    'wav2vec2/model.safetensors': smallWav2vec2(),
  });
  cpSync(resolve(import.meta.dirname, '../fixtures/release-1/project'), folder, { recursive: true });
  cpSync(resolve(import.meta.dirname, '../../sample/audio'), join(folder, 'audio'), { recursive: true });
  for (const name of readdirSync(join(folder, 'models'))) {
    const path = join(folder, 'models', name);
    writeFileSync(path.replace(/\.gz$/, ''), gunzipSync(readFileSync(path)));
    rmSync(path);
  }
  return folder;
}
