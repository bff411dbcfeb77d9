// The methods paragraph. Every statement follows from a record, and is checked against the rows where it can be.
import { extent, range } from 'd3-array';
import manifest from '../../../package.json';
import { counted } from '../../base/display-text';
import type { Output } from '../../base/outputs';
import { compareWithRecord } from '../../corpus/maps/made-from';
import type { ExtractionSettings } from '../../corpus/settings/extraction';
import { readCorpusSettings, type CorpusSettings } from '../../corpus/settings/settings';
import type { Corpus } from '../../corpus/table/corpus';
import { speakerColumnsAmong } from '../../corpus/table/speaker-column';
import { raggedLength } from '../../numeric/ragged';
import { correctionsColumn } from '../../signal/pitch/corrections';
import { LinkedRows } from '../../speech/rows/linked-rows';
import { describeMap, listed } from './methods-map';
import { groupsOf, hasExtension, type Subject } from './subject';

const pointsPerVowel = 5;
const vowelPhrases = new Map([
  ['stressed', 'each stressed vowel'],
  ['primary', 'each vowel with primary stress'],
  ['all', 'each vowel'],
]);

export async function exportMethods(subject: Subject): Promise<Output[]> {
  const { files, corpus, request } = subject;
  const { out, map } = request;
  const settings = await readCorpusSettings(files, corpus.path);
  const paragraph = [
    describeCorpus(corpus),
    ...describeItems(corpus, settings),
    ...describeContours(corpus, settings),
    ...(map ? describeMap(map, compareWithRecord(corpus, map)) : []),
    describeLabels(subject),
  ]
    .filter(Boolean)
    .join(' ')
    .replace(/\s+/g, ' ');
  const text = hasExtension(out, 'md') ? paragraph.replace(/[\\`*_[\]<>&~$|]|:(?=\/\/)/g, '\\$&') : paragraph;
  return [{ path: out, content: `${text}\n` }];
}

function describeCorpus(corpus: Corpus): string {
  const cells = speakerColumnsAmong(corpus.table.columns)
    .slice(0, 1)
    .flatMap((column) => corpus.texts(column));
  const names = cells.map((cell) => cell.trim().normalize());
  const speakers = new Set(names.filter(Boolean)).size;
  const from =
    speakers > 0 ? ` from ${names.includes('') ? 'at least ' : ''}${counted(speakers, 'speaker')}` : '';
  return `The corpus of ${counted(corpus.rowCount, 'item')}${from} was analysed with Tunemap ${manifest.version}.`;
}

/** For the corpora that other tasks than extraction make. */
function describeItems(corpus: Corpus, { accents, context }: CorpusSettings): string[] {
  const scorers = corpus.texts('scored_by').filter(Boolean);
  const byRule = scorers.filter((scorer) => scorer === 'rule').length;
  const scorings = [
    byRule > 0 &&
      `${byRule} by a rule that compares pitch, level and spectral tilt with the recording's baseline`,
    scorers.length > byRule && `${scorers.length - byRule} by a trained model`,
  ].filter((phrase) => phrase !== false);
  const has = (column: string): boolean => corpus.table.find(column) >= 0;
  return [
    accents && has('painte_b')
      ? 'The items are syllables, whose pitch movements were fitted with the PaIntE model (Möhler and Conkie 1998).'
      : '',
    context && has('embedding')
      ? 'The items are words. An autoencoder gave each an embedding of its prosody, and a second model predicted that embedding from the text.'
      : '',
    scorings.length > 0 ? `Segments of speech were scored for arousal, ${listed(scorings)}.` : '',
  ];
}

function describeContours(corpus: Corpus, settings: CorpusSettings): string[] {
  if (!corpus.hasContours) return [];
  const rows = new LinkedRows(corpus, []);
  const all = range(corpus.rowCount);
  const sampled = all.filter((row) => rows.hasSampledContour(row));
  const others = all.filter((row) => rows.hasTypedContour(row)).length;
  const corrections = corpus.texts(correctionsColumn);
  const corrected = sampled.filter((row) => corrections[row].trim() !== '').length;
  const without = corpus.rowCount - sampled.length - others;
  const lengths = sampled.map((row) => raggedLength(corpus.contours.written, row));
  const which = others > 0 ? `For ${counted(sampled.length, 'item')}, f0` : 'F0';
  return [
    ...(sampled.length > 0
      ? [`${which} ${describeTracking(settings)}.`, describeSampling(lengths, settings.extract)]
      : []),
    corrected > 0 ? `The pitch tracks of ${counted(corrected, 'item')} were corrected.` : '',
    others > 0 && sampled.length > 0
      ? `The contours of another ${counted(others, 'item')} were entered or changed in another way.`
      : '',
    others > 0 && sampled.length === 0 ? 'How the contours were made is not recorded.' : '',
    without > 0 ? `There is no contour for ${counted(without, 'item')}.` : '',
  ];
}

function describeTracking({ extract, accents, pitchFiles }: CorpusSettings): string {
  const tracked =
    extract || accents
      ? "was tracked in two passes, the second within bounds set from the speaker's quartiles"
      : 'was tracked by Tunemap';
  const supplied = typeof pitchFiles === 'number' ? ` (${counted(pitchFiles, 'recording')})` : '';
  return `was read from Praat's pitch files where there were any${supplied}, and otherwise ${tracked}`;
}

/** The settings are stated only if the contours have the lengths that they give. */
function describeSampling(lengths: number[], extract: ExtractionSettings | undefined): string {
  const scale = "It was expressed on a logarithmic scale relative to the speaker's most frequent f0";
  const [fewest, most] = extent(lengths);
  if (extract?.sample === 'whole' && fewest === extract.points && most === fewest)
    return `${scale}, and each ${extract.unit} was sampled at ${most} evenly spaced points over its voiced stretch.`;
  if (extract?.sample === 'nuclei' && lengths.every((length) => length % pointsPerVowel === 0)) {
    const vowels = vowelPhrases.get(extract.vowels) ?? `each vowel matching "${extract.vowels}"`;
    return `${scale}, and each ${extract.unit} was sampled at 10, 30, 50, 70 and 90% of ${vowels}, within the words of interest where a tier marked any.`;
  }
  return `${scale}, and each contour has ${fewest === most ? most : `${fewest} to ${most}`} points.`;
}

function describeLabels(subject: Subject): string {
  const groups = groupsOf(subject, (row) => subject.labels[row] !== '');
  const labelled = subject.labels.filter(Boolean).length;
  return labelled > 0
    ? `Of all items, ${labelled} ${labelled === 1 ? 'is' : 'are'} labelled: ${listed(groups.map(({ name, rows }) => `${name} (${rows.length})`))}.`
    : '';
}
