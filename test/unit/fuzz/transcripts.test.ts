import { it } from 'vitest';
import { parseTranscripts, spellAsWritten } from '../../../src/analyses/word-prosody/speech/transcripts';
import { fuzz } from '../../support/fuzz';

it('gives transcripts or a clear error for any table', async () => {
  const samples = [
    'a|"It rains - a lot|x\nb|No.|No.\n',
    'id\ttext\na\tIt rains, a lot.\n',
    'file,text\na,"It rains, a lot."\n',
  ];
  await fuzz(samples, (bytes) =>
    parseTranscripts(bytes, 'metadata.csv').map(([, text]) =>
      spellAsWritten(['it', 'rains', '-', 'lot'], text),
    ),
  );
});
