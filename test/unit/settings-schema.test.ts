import { format } from 'prettier';
import { expect, it } from 'vitest';
import * as z from 'zod';
import { settingsFileSchema } from '../../src/corpus/settings/schema';

// After a change to the settings, `npx vitest run settings-schema --update` writes the file again.
it('gives the editor the same schema for tunemap.json as the one that it is read with', async () => {
  const schema = z.toJSONSchema(settingsFileSchema, { io: 'input', target: 'draft-7' });
  await expect(
    await format(JSON.stringify(schema, undefined, 2), { parser: 'json', printWidth: 110 }),
  ).toMatchFileSnapshot('../../media/tunemap.schema.json');
});
