import manifest from '../../../package.json';
import type { Output } from '../../base/outputs';
import type { ExtractionSettings } from '../../corpus/settings/extraction';
import type { MapRecipe } from '../../corpus/maps/files';
import { placedRows } from '../../corpus/maps/places';
import { readCorpusSettings } from '../../corpus/settings/settings';
import { groupsOf, hasExtension, type Subject } from './subject';

const list = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

const thenTsne = 'followed by t-SNE (van der Maaten and Hinton 2008)';
const methodPhrases = new Map([
  ['pca', 'principal component analysis'],
  ['tsne', 'Barnes-Hut t-SNE (van der Maaten and Hinton 2008; van der Maaten 2014)'],
  ['umap', 'UMAP (McInnes, Healy and Melville 2018)'],
  ['vae2d', 'a variational autoencoder with two latent dimensions (after Gerazov and Wagner 2021)'],
  [
    'vae4d',
    `a variational autoencoder with four latent dimensions (after Gerazov and Wagner 2021), ${thenTsne}`,
  ],
  [
    'rvae10d',
    `a recurrent variational autoencoder with ten latent dimensions (after Gerazov and Wagner 2021), ${thenTsne}`,
  ],
]);

const settingNames = new Map([
  ['perplexity', 'perplexity'],
  ['neighbours', 'neighbours'],
  ['minDistance', 'minimum distance'],
  ['start', 'start'],
  ['steps', 'steps'],
  ['width', 'hidden units'],
  ['klWeight', 'KL weight'],
  ['effort', 'training multiplier'],
]);

const vowelPhrases = new Map([
  ['stressed', 'each stressed vowel'],
  ['primary', 'each vowel with primary stress'],
  ['all', 'each vowel'],
]);

/** States only what the corpus and its settings record. */
export async function exportMethods(subject: Subject): Promise<Output[]> {
  const {
    files,
    corpus,
    request: { out },
  } = subject;
  const { extract } = await readCorpusSettings(files, corpus.path);
  const paragraph = [
    describeCorpus(subject),
    extract && describeExtraction(extract),
    describeMap(subject),
    describeLabels(subject),
  ]
    .filter(Boolean)
    .join(' ')
    .replace(/\s+/g, ' ');
  return [
    {
      path: out,
      content: `${hasExtension(out, 'md') ? paragraph.replace(/[\\`*_[\]<>&~$|]|:(?=\/\/)/g, '\\$&') : paragraph}\n`,
    },
  ];
}

function describeCorpus({ corpus }: Subject): string {
  const speakers = new Set(corpus.texts('speaker').filter(Boolean)).size;
  const from = speakers > 0 ? ` from ${speakers} ${speakers === 1 ? 'speaker' : 'speakers'}` : '';
  return `The corpus of ${corpus.rowCount} items${from} was analysed with Tunemap ${manifest.version}.`;
}

function describeExtraction({ sample, points, unit, vowels }: ExtractionSettings): string {
  const where =
    sample === 'whole'
      ? `at ${points} evenly spaced points over its voiced stretch`
      : `at 10, 30, 50, 70 and 90% of ${vowelPhrases.get(vowels) ?? `each vowel matching "${vowels}"`}`;
  return (
    "Where no Praat pitch file was supplied, f0 was tracked in two passes, the second within bounds set from the speaker's quartiles. " +
    `It was expressed on a logarithmic scale relative to the speaker's most frequent f0, and each ${unit} was sampled ${where}.`
  );
}

function describeMap({ request: { map } }: Subject): string {
  if (!map) return '';
  const count = placedRows(map.positions).length;
  if (!map.recipe)
    return `The map "${map.name}" of ${count} items was made elsewhere, and its settings are not recorded.`;
  const { method, settings, seed, rows } = map.recipe;
  const fitted = typeof rows === 'number' ? Math.min(rows, count) : count;
  const values = [...settingNames]
    .filter(([id]) => id in settings)
    .map(([id, name]) => `${name} = ${String(settings[id])}`);
  const details = method === 'pca' ? '' : `, with ${list([...values, `seed = ${seed}`])}`;
  const later = count > fitted ? ` A further ${count - fitted} were placed on the finished map.` : '';
  return `${describeFeatures(map.recipe)} In all, ${fitted} were mapped to two dimensions by ${methodPhrases.get(method) ?? method}${details}.${later}`;
}

function describeFeatures({ method, settings: { features, columns, durations } }: MapRecipe): string {
  const shape =
    method === 'rvae10d'
      ? 'their contours in semitones, less their mean'
      : 'the shape of their contours: the outline with level and speaker range removed, its ending, its rises and falls and, where recorded, its intensity';
  const basis = Array.isArray(columns)
    ? `the standardised columns ${list(columns.map(String))}`
    : features === 'raw'
      ? 'their f0 values'
      : shape;
  return `Items were compared by ${basis}${durations ? ', together with their log durations' : ''}.`;
}

function describeLabels(subject: Subject): string {
  const groups = groupsOf(subject, (row) => subject.labels[row] !== '');
  const labelled = subject.labels.filter(Boolean).length;
  return labelled > 0
    ? `Of all items, ${labelled} are labelled: ${list(groups.map(({ name, rows }) => `${name} (${rows.length})`))}.`
    : '';
}
