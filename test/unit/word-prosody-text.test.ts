import { describe, expect, it } from 'vitest';
import { splitSentences, wordsOf } from '../../src/analyses/word-prosody/speech/sentences';
import { parseTranscripts, spellAsWritten } from '../../src/analyses/word-prosody/speech/transcripts';
import { encodeText } from '../../src/analyses/word-prosody/text/encode';
import { neighbourFeatures } from '../../src/analyses/word-prosody/text/neighbours';
import { phraseFeatures } from '../../src/analyses/word-prosody/text/phrases';
import { tokensOf, vocabularyOf } from '../../src/analyses/word-prosody/text/tokens';
import { createIntervalTier } from '../../src/formats/praat/write-textgrid';
import { matrixRow } from '../../src/numeric/matrix';
import { jobContext } from '../support/context';

const textOf = (text: string, speaker = 'a') => ({
  speaker,
  words: text.split(' ').map((spelling) => ({ spelling })),
});

describe('transcripts', () => {
  it.each([
    ['well i dont know', '"Well, I don’t know ?"', '"Well, I don’t know?"'],
    ['in fourteen fifty it was printed', 'In 1450, it was printed.', 'In fourteen fifty, it was printed.'],
    ['a wood cut well-known', 'A wood-cut—well-known!', 'A wood- cut— well-known!'],
    ['it um rains', 'It rains.', 'It um rains.'],
    ['it rains', 'Something else entirely.', undefined],
  ])('lend their punctuation to "%s"', (spoken, written, expected) => {
    expect(spellAsWritten(spoken.split(' '), written)?.join(' ')).toBe(expected);
  });

  it.each([
    ['bars and no header', 'a|"Yes, 1|"Yes, one\r\nb|No."|No."\r\n', ['"Yes, one', 'No."']],
    ['tabs', 'Text\tID\tnote\n"""Yes"", one"\ta\tx\nNo.\tb\ty\n', ['"Yes", one', 'No.']],
    ['a line break in a cell', 'id\ttext\na\t"Yes,\none"\nb\tNo.\n', ['Yes, one', 'No.']],
    ['a line of notes at the end', 'a|Yes, one\nb|No.\nChecked in May\n', ['Yes, one', 'No.']],
    ['commas', '\uFEFFspeaker,file,transcript\ns,a,"Yes, one"\ns,b,No.\n', ['Yes, one', 'No.']],
  ])('are read from a table with %s', (_form, table, [first, second]) => {
    const texts = new Map(parseTranscripts(Buffer.from(table), 'metadata.csv'));
    expect([texts.get('a'), texts.get('b')]).toEqual([first, second]);
  });
});

describe('sentences', () => {
  const whole = { startSeconds: 0, endSeconds: 40 };
  const intervals = Array.from({ length: 24 }, (_, index) => {
    const startSeconds = index + (index >= 10 ? 0.6 : 0);
    return { startSeconds, endSeconds: startSeconds + 0.9, label: index === 0 ? 'NNS' : 'adj' };
  });
  const words = wordsOf({
    ...whole,
    tiers: ['words', 'POS'].map((name) => createIntervalTier(name, whole, intervals)),
  });

  it('are cut from a long recording at its longest pause', () => {
    expect(splitSentences(words).map((sentence) => sentence.words.length)).toEqual([10, 14]);
  });

  it('take their parts of speech from a tier, in either tag set', () => {
    expect(words.slice(0, 2).map(({ tag }) => tag)).toEqual(['NOUN', 'ADJ']);
  });
});

describe('context encoders', () => {
  it('know a word as given only from the same speaker', () => {
    const givenAfter = (speaker: string) =>
      neighbourFeatures([textOf('We printed it.', speaker), textOf('Printing is art.')])[1].map(
        (row) => row[1],
      );
    expect(givenAfter('a')).toEqual([1, 0, 0]);
    expect(givenAfter('b')).toEqual([0, 0, 0]);
  });

  it('place a word in its phrase, which a hyphen does not end', () => {
    const edges = phraseFeatures(textOf('Well, a wood- cut. Yes')).map((row) => row.slice(0, 2).join(''));
    expect(edges).toEqual(['11', '10', '00', '01', '11']);
  });

  it('count a word as one in any case, and leave rare ones out of the vocabulary', () => {
    expect(vocabularyOf(tokensOf(textOf(`Don't go, don’t go, "DON'T!"`)).flat())).toEqual(["don't"]);
  });

  it("average a pretrained encoder's vectors over each word's pieces, without its punctuation", async () => {
    const vocab = Object.fromEntries(
      ['[UNK]', '[CLS]', '[SEP]', ',', 'tune', '##map', 'sings'].map((piece, id) => [piece, id]),
    );
    const tokenizer = {
      added_tokens: [],
      normalizer: { type: 'Lowercase' },
      pre_tokenizer: { type: 'BertPreTokenizer' },
      post_processor: { type: 'BertProcessing', cls: ['[CLS]', 1], sep: ['[SEP]', 2] },
      decoder: null,
      model: { type: 'WordPiece', vocab, unk_token: '[UNK]', continuing_subword_prefix: '##' },
    };
    const session = {
      inputNames: ['input_ids'],
      run: async ({ input_ids: { data } }) => ({
        data: Float32Array.from([...data].flatMap((id, place) => [Number(id), place])),
        dims: [1, data.length, 2],
      }),
    };
    const context = jobContext();
    Object.assign(context.pretrained, {
      read: async () => Buffer.from(JSON.stringify(tokenizer)),
      open: async () => session,
    });
    const { pretrained } = await encodeText(
      [textOf('Tunemap, sings')],
      { encoders: ['bert'] },
      context,
      () => undefined,
    );
    expect([0, 1].map((word) => [...matrixRow(pretrained, word)])).toEqual([
      [4.5, 1.5],
      [6, 4],
    ]);
  });
});
