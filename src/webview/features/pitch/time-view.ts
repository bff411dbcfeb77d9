import { signal } from '@preact/signals';
import { lengthOf } from '../../../corpus/keys/stretches';
import type { Stretch } from '../../../formats/audio/sound';
import { clamp } from '../../../numeric/scalar';

/** Any more would be slow to read and too dense to see. */
const longestSeconds = 60;
const shortestSeconds = 0.02;

/** What is in view and what is selected, within one row's extent. */
export class TimeView {
  readonly shown;
  /** A selection runs from the anchor to the cursor, in either direction. */
  readonly marks = signal<{ anchor: number; cursor: number } | undefined>(undefined);

  constructor(readonly extent: Stretch) {
    this.shown = signal(extent);
    this.showAll();
  }

  get selection(): Stretch | undefined {
    const { anchor = 0, cursor = 0 } = this.marks.value ?? {};
    return anchor === cursor
      ? undefined
      : { startSeconds: Math.min(anchor, cursor), endSeconds: Math.max(anchor, cursor) };
  }

  select({ startSeconds, endSeconds }: Stretch): void {
    this.moveCursor(startSeconds);
    this.moveCursor(endSeconds, true);
  }

  /** The view follows. */
  moveCursor(seconds: number, extending = false): void {
    const cursor = clamp(seconds, this.extent.startSeconds, this.extent.endSeconds);
    this.marks.value = {
      anchor: extending ? (this.marks.peek()?.anchor ?? this.shown.peek().startSeconds) : cursor,
      cursor,
    };
    const shown = this.shown.peek();
    if (cursor < shown.startSeconds || cursor > shown.endSeconds)
      this.show(cursor - lengthOf(shown) / 2, lengthOf(shown));
  }

  showAll(): void {
    this.show(this.extent.startSeconds, Infinity);
  }

  /** Below 1 zooms in. `aboutSeconds` stays where it is on the screen. */
  zoom(factor: number, aboutSeconds?: number): void {
    const shown = this.shown.peek();
    const { startSeconds, endSeconds } = this.selection ?? shown;
    const pivot =
      aboutSeconds ??
      (this.selection ? undefined : this.marks.peek()?.cursor) ??
      (startSeconds + endSeconds) / 2;
    const seconds = this.allowed(factor * lengthOf(shown));
    this.show(pivot - ((pivot - shown.startSeconds) * seconds) / lengthOf(shown), seconds);
  }

  /** By a share of the view. */
  pan(share: number): void {
    const shown = this.shown.peek();
    this.show(shown.startSeconds + share * lengthOf(shown), lengthOf(shown));
  }

  private allowed(seconds: number): number {
    return Math.min(Math.max(seconds, shortestSeconds), longestSeconds, lengthOf(this.extent));
  }

  private show(from: number, length: number): void {
    const seconds = this.allowed(length);
    const startSeconds = Math.max(this.extent.startSeconds, Math.min(from, this.extent.endSeconds - seconds));
    this.shown.value = { startSeconds, endSeconds: startSeconds + seconds };
  }
}
