// The page reads this file, so it needs nothing of Node.
import { InputError } from '../../base/errors';
import { settleOptions, type Given, type Settled } from '../../base/options';
import { mapOptions, type methodOptions } from './options';

/** A method's setting that is left out takes its default. */
export type MapSettings = Settled<typeof mapOptions>;
export type MethodSettings = Required<Given<typeof methodOptions>>;

export const fewestRows = 3;

export const defaultMapSettings: MapSettings = {
  method: mapOptions.method.default,
  features: mapOptions.features.default,
  durations: mapOptions.durations.default,
};

export const mostClusters = 50;

export function titleOfMethod(method: string): string {
  return mapOptions.method.choices.find(({ id }) => id === method)?.title ?? method;
}

/** Checks settings from a user or a file, fills in the method's defaults, and drops other methods' settings. */
export function completeSettings(given: object): MapSettings {
  const settings = settleOptions(mapOptions, given);
  if (settings.features === 'columns' && !settings.columns?.length)
    throw new InputError('Name at least one column to map.');
  return settings;
}

/** A name for the map's tab and file, such as "t-SNE" or "UMAP raw dur". */
export function suggestMapName(
  { method, features, durations }: MapSettings,
  taken: readonly string[] = [],
): string {
  const base = [titleOfMethod(method), features !== 'shape' && features, durations && 'dur']
    .filter(Boolean)
    .join(' ');
  const isTaken = (name: string): boolean =>
    taken.some((other) => other.toLowerCase() === name.toLowerCase());
  let name = base;
  for (let number = 2; isTaken(name); number++) name = `${base} ${number}`;
  return name;
}
