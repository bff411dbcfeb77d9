import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { matchIdentities } from '../../src/corpus/keys/identity';
import { matchRows } from '../../src/corpus/keys/match-rows';
import { rowKey } from '../../src/corpus/table/corpus';
import { corpusOf } from '../support/tables';

const table = (header: string, rows: string) => corpusOf(`${header}\n${rows.replaceAll(' ', '\n')}\n`);
const match = (header: string, from: string, to: string) => [
  ...matchRows(table(header, from), table(header, to)),
];
const word = (startSeconds: number, endSeconds: number, text?: string, channel?: number) => ({
  file: 'a.wav',
  stretch: { startSeconds, endSeconds },
  text,
  channel,
});

describe('the same row', () => {
  const header = 'file,start,end,word';

  it('is a word whose boundaries moved, and not another word or file in its place', () => {
    expect(match(header, 'a,0,1,no a,1,2,way', 'a,1.2,2,way a,0,1.2,no')).toEqual([1, 0]);
    expect(match(header, 'a,0,1,no a,1,2,way a,2,3,out', 'a,0,1.1,yes b,1.1,2,way a,2.5,3.5,out')).toEqual([
      -1, -1, -1,
    ]);
  });

  it('is a word that was moved and put in another case at once', () => {
    expect(match(header, 'a,0,1,Author', 'a,0,1.1,author')).toEqual([0]);
  });

  it('is a word that was respelled where it stands', () => {
    expect(match(header, 'a,0,1,no', 'a,0,1,know')).toEqual([0]);
  });

  it('is the best overlap of a repeated word, in both directions', () => {
    const [before, after] = ['a,0,1,no a,1,1.2,no', 'a,0.7,1.2,no a,0,0.7,no'];
    expect(match(header, before, after)).toEqual([1, 0]);
    expect(match(header, after, before)).toEqual([1, 0]);
    expect(match(header, 'a,0,1,no', 'a,0,0.2,no a,0.2,1,no')).toEqual([1]);
  });

  it('without a text, is most of the stretch and not a scrap of it', () => {
    expect(match('file,start,end', 'a,0,1 a,2,6', 'a,0.1,1 a,2,3')).toEqual([0, -1]);
  });

  it('is that of a renamed recording, unless several have its content', () => {
    expect(match('file,file_check', 'a,1 b,2 c,2 d,', 'w, x,2 y,2 z,1')).toEqual([3, -1, -1, -1]);
  });

  it('is not a duplicate that it changed places with', () => {
    expect(match('file,take,label', 'a,1, a,2, b,1,', 'a,2, a,1,X b,1,')).toEqual([1, 0, 2]);
  });

  it('is found among 50,000 moved words of one recording', () => {
    const words = (shift: number) => range(50_000).map((at) => word(at + shift, at + shift + 1, 'la'));
    expect(matchIdentities(words(0), words(0.25)).every((match, index) => match === index)).toBe(true);
  });
});

describe('a channel', () => {
  it('tells rows of one stretch apart', () => {
    const corpus = table('file,channel', 'a,1 a,2 b,2 c,');
    expect(corpus.duplicates).toEqual([]);
    expect(corpus.keyColumns).toEqual(['file', 'channel']);
    expect(match('file,channel', 'a,1 a,2 b,1', 'a,2.0 a,1.0 b,2.0')).toEqual([1, 0, -1]);
    expect([...matchIdentities([word(0, 1, 'no', 1)], [word(0, 1, 'no', 2), word(0, 1.1, 'no', 1)])]).toEqual(
      [1],
    );
  });

  it('may go unsaid where only one is meant', () => {
    const corpus = table('file,channel', 'a,1 a,2 b,2');
    expect(['a', 'b'].map((file) => corpus.rowOf(rowKey(file)))).toEqual([undefined, 2]);
    expect([...matchRows(table('file', 'b a'), corpus)]).toEqual([2, -1]);
  });

  it('is no part of the key if it is a word', () => {
    expect(table('file,channel', 'a,telephone').keyColumns).toEqual(['file']);
  });
});
