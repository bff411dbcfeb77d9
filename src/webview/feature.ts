import type { FunctionComponent } from 'preact';
import type { Stretch } from '../formats/audio/sound';
import type { PageCommand } from '../protocol/messages';
import type { PitchTrack } from '../signal/pitch/track';
import type { Panel } from './state/page-state';

/** An entry in the Queues panel. */
export interface QueueOffer {
  title: string;
  description: string;
  /** Usually runs a job under `withProgress`, then calls `startQueue`. */
  start: () => unknown;
}

/** A line over the pitch track, in seconds of the recording. NaN in `hertz` is a gap. */
export interface TrackCurve {
  timesSeconds: ArrayLike<number>;
  hertz: ArrayLike<number>;
}

/** The page's part of a user task. Every member is optional, and what a function throws is shown to the user. */
export interface Feature {
  /** By name, without `tunemap.`. */
  commands?: Partial<Record<PageCommand, (argument: never) => unknown>>;
  /** A button in the toolbar, with a codicon's name. Keep these few. */
  tool?: { icon: string; panel: Panel; Badge?: FunctionComponent; isOffered?: () => boolean };
  /** Shown under the selected row. Render nothing where the feature does not apply. */
  ItemDetails?: FunctionComponent<{ row: number }>;
  /** Buttons for a selection of several rows. */
  SelectionTools?: FunctionComponent;
  /** Shown above the map, for what needs the user's attention. */
  Banner?: FunctionComponent;
  /** May read signals, to offer a queue only for some corpora. */
  queues?: () => QueueOffer[];
  /** Shown below the list of queues. */
  QueuesSection?: FunctionComponent;
  /** What to draw in the inspector, by its name in the legend. Each may read signals. */
  trackCurves?: Record<string, (row: number) => readonly TrackCurve[]>;
  /**
   * After a pitch correction in `changed`: the new cells of those of a recording's rows that it affects. Undefined
   * if this feature did not make the corpus.
   */
  followPitch?: (
    rows: readonly number[],
    track: PitchTrack,
    changed: Stretch,
  ) => Map<number, Record<string, string>> | undefined;
  /** Called once, to start effects. */
  start?: () => void;
}

let registered: readonly Feature[] = [];

export function registerFeatures(features: readonly Feature[]): void {
  registered = features;
}

/** What all features give under one name. It is how they meet, since none imports another. */
export function contributions<Name extends keyof Feature>(name: Name): NonNullable<Feature[Name]>[] {
  return registered.flatMap((feature) => (feature[name] ? [feature[name]] : []));
}
