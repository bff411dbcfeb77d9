import { expect, it } from 'vitest';
import { spliceToBytes } from '../../src/formats/splice';
import { encodeText } from '../../src/formats/text';

it.each(['utf-8', 'utf-16be'] as const)('splices characters of any width in %s', (encoding) => {
  const splices = [
    { start: 6, end: 8, text: 'é' },
    { start: 1, end: 2, text: '𝄞' },
    { start: 4, end: 4, text: 'ʒ' },
  ];
  expect(Buffer.from(spliceToBytes('\uFEFFa,ʃ,,😀\n', splices, encoding))).toEqual(
    Buffer.from(encodeText('\uFEFF𝄞,ʃʒ,,é\n', encoding)),
  );
});
