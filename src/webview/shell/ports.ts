import { editor, page } from '../host/connection';
import { nearestRow } from '../map/nearest';
import { forgetSounds, playRow, prefetchRows, stop } from '../sound/player';
import type { Ports } from '../state/store';

export const pagePorts: Ports = {
  edit: editor.edit,
  setPreference: editor.setPreference,
  setUndoFence: editor.setUndoFence,
  allowFolder: page.allowFolder,
  playRow,
  stopSound: stop,
  prefetchRows,
  forgetSounds,
  nearestRow,
};
