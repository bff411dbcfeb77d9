import type { StoredMap } from '../../corpus/maps/files';
import { contourColumnNames, durationColumnNames } from '../../corpus/table/corpus';
import type { CellEdit } from '../../corpus/table/edits';
import { foldName } from '../../formats/fold-name';
import type { Host } from '../host';
import type { MappedDocument } from './mapped-document';

type Checked = Partial<Pick<StoredMap, 'positions' | 'recipe'>> & { changedRows?: number };

/** Corrections come in bursts, and a check reads every contour. */
const pauseMs = 500;
const quickRows = 5000;

/** Keeps each map's `changedRows` up to date. */
export class StaleMaps {
  private timer?: NodeJS.Timeout;
  /** Rises whenever something that maps are made from may have changed. */
  revision = 0;

  constructor(
    private readonly host: Host,
    private readonly document: MappedDocument,
    /** A check would take the processor from the first picture. */
    private readonly painted: Promise<void>,
    private readonly finishedMaps: () => Checked[],
    private readonly onChange: () => void,
  ) {}

  checkSoon(): void {
    this.dispose();
    // The host logs a failure, and the tabs then say nothing.
    this.timer = setTimeout(() => void this.check().catch((error) => this.host.describe(error)), pauseMs);
  }

  noteEdits(edits: readonly CellEdit[]): void {
    const own = this.finishedMaps().flatMap(({ recipe }) => (recipe?.settings.columns ?? []) as string[]);
    const mapped = new Set([...contourColumnNames, ...durationColumnNames, ...own].map(foldName));
    if ([...new Set(edits.map(({ column }) => column))].some((column) => mapped.has(foldName(column))))
      this.checkSoon();
  }

  /** Also drops a check that is under way. */
  dispose(): void {
    clearTimeout(this.timer);
    this.revision++;
  }

  private async check(): Promise<void> {
    const { revision, document } = this;
    await this.painted;
    if (revision !== this.revision) return;
    const checked = this.finishedMaps().flatMap((entry) => {
      const { positions, recipe } = entry;
      return positions && recipe?.madeFrom !== undefined ? { entry, map: { positions, recipe } } : [];
    });
    if (checked.length === 0) return;
    const counts = await this.host.run(
      'open.countChangedRows',
      { corpus: document.source(), maps: checked.map(({ map }) => map) },
      { quick: document.copy.corpus.rowCount <= quickRows },
    );
    if (revision !== this.revision) return;
    checked.forEach(({ entry, map }, at) => entry.recipe === map.recipe && (entry.changedRows = counts[at]));
    this.onChange();
  }
}
