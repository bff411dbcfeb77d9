import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { completeSettings, fewestRows } from '../../analyses/map/settings';
import type { MapFolder } from '../../analyses/open/maps';
import type { OpenedCorpus } from '../../analyses/open/open-corpus';
import { InputError } from '../../base/errors';
import type { CellEdit } from '../../corpus/table/edits';
import { mapPaths, renumberPositions, type Positions, type StoredMap } from '../../corpus/maps/files';
import { placedRows } from '../../corpus/maps/places';
import { foldName } from '../../formats/fold-name';
import { freshSeed } from '../../numeric/random';
import type { MapTab, ToWebview } from '../../protocol/messages';
import type { EditorRequests, RequestContext } from '../../protocol/requests';
import { asPlainText, type Host } from '../host';
import { Preferences } from '../preferences';
import { AutomaticMaps } from './automatic-maps';
import { columnMapEdits, currentColumnMap } from './column-maps';
import { deleteMapFiles, renameMapFiles } from './map-folder';
import { MapOrder } from './map-order';
import { runMap, type MapPlan } from './map-run';
import { StaleMaps } from './stale-maps';
import type { MappedDocument } from './mapped-document';

interface Entry extends Partial<StoredMap> {
  name: string;
  home: MapTab['home'];
  /** These two are set while it is being computed. */
  progress?: number;
  cancel?: AbortController;
  /** Set while it is being made again: what it goes back to if that is cancelled or fails. */
  earlier?: Partial<Pick<StoredMap, 'positions'>>;
  changedRows?: number;
}

/** A tab in the background paints nothing. */
const longestWaitForPageMs = 10_000;

/** The maps of an open corpus, stored or being computed. */
export class MapStore {
  private entries: Entry[] = [];
  /** Automatic maps that have a tab, and have not begun. */
  private waiting: [Entry, MapPlan][] = [];
  notePainted = (): void => undefined;
  private readonly painted = new Promise<void>((resolve) => (this.notePainted = resolve));
  private inColumns: StoredMap[] = [];
  private readonly automatic: AutomaticMaps;
  private readonly order: MapOrder;
  private readonly stale: StaleMaps;

  constructor(
    private readonly host: Host,
    private readonly document: MappedDocument,
    private readonly send: (message: ToWebview) => void,
  ) {
    const preferences = new Preferences(host.context.globalState, document.path);
    this.automatic = new AutomaticMaps(preferences);
    this.order = new MapOrder(preferences);
    const finished = () => this.entries.filter(({ cancel }) => !cancel);
    this.stale = new StaleMaps(host, document, this.painted, finished, () => this.send(this.tabsMessage()));
  }

  stateMessages(): ToWebview[] {
    const places = this.all.flatMap(({ name, positions }): ToWebview[] =>
      positions ? [{ type: 'positions', name, positions }] : [],
    );
    return [this.tabsMessage(), ...places];
  }

  get(name: string): StoredMap {
    const { positions, recipe, column, cancel } = this.find(name);
    if (!positions || cancel) throw new InputError(`The map ${name} is not finished yet.`);
    return { name, positions, recipe, column };
  }

  /** Takes in a version of the corpus that has just been read. */
  follow({ columnMaps, mapFolder, movedRows, sketch }: OpenedCorpus): void {
    const { rowCount } = this.document.copy.corpus;
    this.inColumns = columnMaps;
    for (const map of this.entries.flatMap((entry) => [entry, ...(entry.earlier ? [entry.earlier] : [])]))
      map.positions &&= movedRows && renumberPositions(map.positions, movedRows, rowCount);
    this.takeFolder(mapFolder);
    if (movedRows) return;
    if (this.all.length === 0 && this.automatic.all.length === 0) this.automatic.start();
    const wanted = this.automatic.all.filter(
      ({ name }) => !this.entries.some((entry) => entry.name === name),
    );
    this.waiting = wanted.map((plan) => [this.add(plan.name), plan]);
    if (sketch && this.waiting.length > 0) this.waiting[0][0].positions = sketch;
  }

  /** One after the other, so that the first comes as soon as it can. */
  async makeAutomaticMaps(fingerprint: string, mappableRows: number): Promise<void> {
    // Computing would take the processor from the page while it brings up the sketch.
    if (this.waiting.at(0)?.[0].positions) await Promise.race([this.painted, sleep(longestWaitForPageMs)]);
    for (const [entry, plan] of this.waiting.splice(0)) {
      const cachedAs = this.document.generation === 1 ? fingerprint : undefined;
      if (mappableRows < fewestRows) this.remove(entry);
      else
        await this.compute(entry, { ...plan, fingerprint: cachedAs }).catch(
          (error: unknown) => void this.host.report(error),
        );
    }
  }

  async readFolder(): Promise<void> {
    this.takeFolder(await this.host.run('open.readMaps', { corpus: this.document.source() }));
    this.announce();
  }

  noteEdits(edits: readonly CellEdit[]): void {
    this.stale.noteEdits(edits);
    if (this.inColumns.some((map) => edits.some(({ column }) => column === map.column))) this.announce();
  }

  create({ name, seed = freshSeed(), ...plan }: Parameters<EditorRequests['newMap']>[0]): string {
    this.assertFree(name);
    const entry = this.add(name);
    this.compute(entry, { ...plan, seed })
      .then(() => (this.document.readOnly ? undefined : this.store(entry)))
      .catch((error: unknown) => this.host.report(error));
    return name;
  }

  /** With the same name, settings and seed, from the values that the rows have now. */
  async remake(name: string): Promise<void> {
    const entry = this.find(name);
    const { positions, recipe } = this.get(name);
    if (!recipe) throw new InputError(`How the map ${name} was made is not recorded.`);
    const settings = completeSettings({ ...recipe.settings, method: recipe.method });
    // A map with no record may have been of a selection.
    const rows = recipe.ofSelection || recipe.madeFrom === undefined ? placedRows(positions) : undefined;
    Object.assign(entry, { earlier: { positions }, progress: 0, cancel: new AbortController() });
    this.send(this.tabsMessage());
    await this.compute(entry, { settings, seed: recipe.seed, rows })
      .then(() => (entry.home === 'folder' && !this.document.readOnly ? this.store(entry) : undefined))
      .catch((error: unknown) => void this.host.report(error));
  }

  /** A map that was only in the cache is stored under its new name, which may be its old one. */
  async rename(from: string, to: string): Promise<void> {
    const entry = this.find(from);
    const isSameFile = foldName(from) === foldName(to);
    if (!isSameFile) this.assertFree(to);
    if (entry.column) {
      this.order.rename(from, to);
      return this.document.edit('Rename map', columnMapEdits.rename(entry.column, to));
    }
    if (entry.home === 'folder') await renameMapFiles(this.host.files, this.document.path, from, to);
    else await this.store(entry, to);
    this.automatic.forget(from);
    this.order.rename(from, to);
    entry.name = to;
    this.announce();
  }

  async delete(name: string): Promise<void> {
    const entry = this.find(name);
    if (entry.earlier) return entry.cancel?.abort();
    if (entry.column)
      return this.document.edit(
        'Delete map',
        columnMapEdits.clear(entry.column, this.document.copy.corpus.rowCount),
      );
    if (entry.home === 'folder') await deleteMapFiles(this.host.files, this.document.path, name);
    entry.cancel?.abort();
    this.automatic.forget(name);
    this.remove(entry);
  }

  async placeRows(name: string, context: RequestContext): Promise<void> {
    const entry = this.find(name);
    const { generation } = this.document;
    const { positions, recipe } = await this.host.run(
      'map.placeRows',
      { corpus: this.document.source(), map: this.get(name) },
      context,
    );
    if (generation !== this.document.generation)
      throw new InputError('The file changed meanwhile. Please place the rows again.');
    if (entry.column) {
      this.inColumns = this.inColumns.map((map) =>
        map.column === entry.column ? { ...map, positions } : map,
      );
      return this.document.edit(
        'Place rows',
        columnMapEdits.place(entry as StoredMap, entry.column, positions),
      );
    }
    Object.assign(entry, { positions, recipe });
    this.announce();
    if (entry.home === 'folder') await this.store(entry);
  }

  dispose(): void {
    this.stale.dispose();
    for (const { cancel } of this.entries) cancel?.abort();
  }

  private tabsMessage(): ToWebview {
    const tabs = this.order.sorted(this.all).map(({ name, home, recipe, progress, changedRows }): MapTab => {
      return {
        name,
        home,
        progress,
        changedRows: recipe?.madeFrom === undefined ? undefined : (changedRows ?? 0),
        recipe: recipe && { method: recipe.method, settings: recipe.settings, seed: recipe.seed },
      };
    });
    return { type: 'maps', tabs };
  }

  private get all(): Entry[] {
    const inColumns = this.inColumns.flatMap((map) => currentColumnMap(map, this.document.copy) ?? []);
    const isShadowed = ({ name }: StoredMap): boolean => this.entries.some((entry) => entry.name === name);
    const named = inColumns.map((map): Entry => ({
      ...map,
      home: 'column',
      name: isShadowed(map) ? `${map.name} (column)` : map.name,
    }));
    return [...named, ...this.entries];
  }

  private add(name: string): Entry {
    const entry: Entry = { name, home: 'cache', progress: 0, cancel: new AbortController() };
    this.entries.push(entry);
    this.send(this.tabsMessage());
    return entry;
  }

  private async compute(entry: Entry, plan: MapPlan): Promise<void> {
    const { revision } = this.stale;
    const onPositions = (positions: Positions): void => {
      entry.positions = positions;
      this.send({ type: 'positions', name: entry.name, positions });
    };
    try {
      entry.recipe = await runMap(this.host, this.document, plan, {
        signal: entry.cancel?.signal,
        onProgress: (progress) => {
          entry.progress = progress;
          this.send(this.tabsMessage());
        },
        onPositions,
      });
      entry.changedRows = 0;
    } catch (error) {
      if (!entry.earlier) this.remove(entry);
      else if (entry.earlier.positions) onPositions(entry.earlier.positions);
      throw error;
    } finally {
      entry.progress = entry.cancel = entry.earlier = undefined;
      this.send(this.tabsMessage());
      // Rows may have changed while it was computed.
      if (this.stale.revision !== revision) this.stale.checkSoon();
    }
  }

  private async store(entry: Entry, name = entry.name): Promise<void> {
    await this.host.run('open.saveMap', {
      corpus: this.document.source(),
      map: { ...this.get(entry.name), name },
    });
    entry.home = 'folder';
    this.send(this.tabsMessage());
  }

  private takeFolder({ maps, failures }: MapFolder): void {
    const stored = new Map(maps.map((map) => [map.name, map]));
    this.entries = this.entries.filter(({ name, home }) => home !== 'folder' || stored.has(name));
    for (const map of maps) {
      const entry = this.entries.find(({ name }) => name === map.name);
      if (!entry) this.entries.push({ ...map, home: 'folder' });
      else if (!entry.cancel) Object.assign(entry, map, { home: 'folder' });
    }
    this.stale.checkSoon();
    for (const failure of failures)
      void vscode.window.showWarningMessage(asPlainText(`A map cannot be shown. ${failure}`));
  }

  private assertFree(name: string): void {
    mapPaths(this.document.path, name);
    if (this.all.some((entry) => foldName(entry.name) === foldName(name)))
      throw new InputError(`There is already a map named ${name}.`);
  }

  private find(name: string): Entry {
    const entry = this.all.find((candidate) => candidate.name === name);
    if (!entry) throw new InputError(`There is no map named ${name}.`);
    return entry;
  }

  private remove(entry: Entry): void {
    this.entries = this.entries.filter((other) => other !== entry);
    this.order.rename(entry.name);
    this.send(this.tabsMessage());
  }

  private announce(): void {
    this.stateMessages().forEach(this.send);
  }
}
