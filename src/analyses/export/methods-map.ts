import type { MapRecipe, StoredMap } from '../../corpus/maps/files';
import { describeChanges, type MapCurrency } from '../../corpus/maps/made-from';
import { placedRows } from '../../corpus/maps/places';
import { perplexityFor } from '../../reduce/tsne/perplexity';

export const listed = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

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

/** The sentences of the methods paragraph that are on the map. */
export function describeMap(map: StoredMap, currency: MapCurrency | undefined): string[] {
  const { name, positions, recipe } = map;
  const count = placedRows(positions).length;
  if (!recipe) return [`How the map "${name}" of ${count} items was made is not recorded.`];
  const { method, settings, seed, rows: madeOf = count } = recipe;
  const fitted = currency?.fittedRows ?? Math.min(madeOf, count);
  const values = [...settingNames]
    .filter(([id]) => id in settings)
    .map(([id, title]) => `${title} = ${String(settings[id])}`);
  const details = method === 'pca' ? '' : `, with ${listed([...values, `seed = ${seed}`])}`;
  return [
    describeFeatures(recipe),
    `In all, ${madeOf} were mapped to two dimensions by ${methodPhrases.get(method) ?? method}${details}.`,
    fitted < madeOf ? `Of those, ${fitted} are still on the map.` : '',
    count > fitted ? `A further ${count - fitted} were placed on the finished map.` : '',
    describeLowering(settings, madeOf),
    describeChanges(map, currency),
  ];
}

/** A small corpus has fewer neighbours than were asked for. */
function describeLowering({ perplexity, neighbours }: MapRecipe['settings'], rows: number): string {
  if (typeof perplexity === 'number' && perplexityFor(perplexity, rows) < perplexity)
    return `For so few items, the perplexity was lowered to ${Number(perplexityFor(perplexity, rows).toFixed(1))}.`;
  return typeof neighbours === 'number' && rows < neighbours
    ? `For so few items, the neighbours were lowered to ${rows}.`
    : '';
}

function describeFeatures({ method, settings: { features, columns, durations } }: MapRecipe): string {
  const shape =
    method === 'rvae10d'
      ? 'their contours in semitones, less their mean'
      : "the shape of their contours: the outline with the level and any named speaker's range removed, its ending, its rises and falls and, where recorded, its intensity";
  const basis =
    features === 'columns' && Array.isArray(columns)
      ? `the standardised ${columns.length > 1 ? 'columns' : 'column'} ${listed(columns.map(String))}`
      : features === 'raw'
        ? 'their f0 values'
        : shape;
  return `Items were compared by ${basis}${durations ? ', together with their log durations' : ''}.`;
}
