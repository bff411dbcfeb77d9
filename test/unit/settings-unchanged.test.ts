import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { saveCorpusSettings } from '../../src/corpus/settings/settings';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';

it('leaves tunemap.json as it is when the same settings are saved again', async () => {
  const stored = '{"corpora": {"data.csv": {"tiers": ["words"], "audio": "wav"}}, "version": 1}';
  const folder = folderWith({ 'tunemap.json': stored });
  const save = async (audio: string) => {
    await saveCorpusSettings(jobContext().files, join(folder, 'data.csv'), { audio });
    return readFileSync(join(folder, 'tunemap.json'), 'utf8');
  };
  expect(await save('wav')).toBe(stored);
  expect(JSON.parse(await save('flac')).corpora['data.csv'].audio).toBe('flac');
});
