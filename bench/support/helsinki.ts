import { readFileSync } from 'node:fs';

export interface ProminenceSentence {
  /** The chapter, within which sentences follow on from each other. */
  speaker: string;
  reader: string;
  /** Prominence is 0 or 1, or NaN if the corpus gives none. */
  words: { spelling: string; bare: string; prominence: number }[];
}

/** A part of the Helsinki Prosody Corpus, in reading order, with punctuation joined to the word before it. */
export function readHelsinki(path: string): ProminenceSentence[] {
  const blocks = readFileSync(path, 'utf8')
    .split(/^<file>\t/m)
    .slice(1)
    .sort();
  const sentences = blocks.map((block) => {
    const [name, ...lines] = block.trim().split('\n');
    const words: ProminenceSentence['words'] = [];
    for (const [token, label] of lines.map((line) => line.split('\t'))) {
      const isMark = label === 'NA' && !/[\p{L}\p{N}]/u.test(token);
      if (!isMark)
        words.push({ spelling: token, bare: token.toLowerCase(), prominence: Math.min(Number(label), 1) });
      else if (words.length > 0) words[words.length - 1].spelling += token;
    }
    return { speaker: name.split('_', 2).join('_'), reader: name.split('_')[0], words };
  });
  return sentences.filter(({ words }) => words.length > 0);
}
