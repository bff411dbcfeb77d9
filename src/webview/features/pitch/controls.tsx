import type { PictureRequest } from '../../../analyses/pitch/picture';
import { creakStretches } from '../../../signal/sampling/creak-cell';
import { page } from '../../host/connection';
import { runCorpusJob } from '../../host/jobs';
import { corpus } from '../../state/corpus';
import { inform, withProgress } from '../../state/notices';
import { Button } from '../../ui/button';
import { describeMarks, type Actions } from './actions';
import { correctionTitles } from './correct';
import { curvesOver } from './pitch-layer';
import type { RowPitch } from './row-pitch';
import type { TimeView } from './time-view';

interface ControlsProps {
  pitch: RowPitch;
  view: TimeView;
  actions: Actions;
  band: { value: PictureRequest['band'] };
}

const correctionKeys = [
  ['double', '↑'],
  ['halve', '↓'],
  ['unvoice', 'Del'],
] as const;

export function Controls({ pitch, view, actions, band }: ControlsProps) {
  const isSilent = !pitch.inspection.recording.audio;
  const isLocked = corpus.value?.readOnly;
  const isNarrow = band.value === 'narrow';
  return (
    <div class="row wrap" onClick={returnKeyboard}>
      <Button
        icon="play"
        title="Play the selection"
        shortcut="Space"
        disabled={isSilent}
        onClick={actions.play}
      />
      <Button shortcut="H" onClick={actions.hum}>
        Hum
      </Button>
      {correctionKeys.map(([kind, key]) => (
        <Button
          key={kind}
          shortcut={key}
          disabled={isLocked || !view.selection}
          onClick={() => actions.correct(kind)}
        >
          {correctionTitles[kind]}
        </Button>
      ))}
      {(pitch.corrections.length > 0 || pitch.problem) && (
        <Button
          icon="discard"
          title="Remove this row's corrections"
          disabled={isLocked}
          onClick={actions.removeCorrections}
        />
      )}
      <span class="spacer" />
      <Button
        title="A narrow-band spectrogram on the pitch axis: a true track lies on the lowest harmonic"
        pressed={isNarrow}
        disabled={isSilent}
        onClick={() => (band.value = isNarrow ? 'broad' : 'narrow')}
      >
        Harmonics
      </Button>
      <Button icon="zoom-in" title="Zoom in" shortcut="=" onClick={() => view.zoom(0.5)} />
      <Button icon="zoom-out" title="Zoom out" shortcut="-" onClick={() => view.zoom(2)} />
      <Button icon="export" title="Write every recording's track as a table…" onClick={writeTracks} />
    </div>
  );
}

/** After a click, Space should play the stretch, not press that button again. */
function returnKeyboard({ detail, currentTarget }: MouseEvent): void {
  if (detail > 0) (currentTarget as Element).closest<HTMLElement>('.inspector')?.focus();
}

export function Legend({ pitch, view }: Pick<ControlsProps, 'pitch' | 'view'>) {
  const { row, inspection, isOurs, isCorrected } = pitch;
  const { isTracked, path } = inspection.recording.survey;
  return (
    <ul class="row wrap track-legend">
      <li class="track">{isTracked ? `Track from ${path.split(/[\\/]/).at(-1)}` : 'Track'}</li>
      {isCorrected && <li class="uncorrected">Before correction</li>}
      <li class="point">{isOurs ? 'Sampled points' : 'Stored points (times estimated)'}</li>
      <li class="bound">Speaker's range</li>
      {creakStretches(pitch.track).length > 0 && <li class="creak">Creak</li>}
      {curvesOver(row).map(({ name, color }) => (
        <li key={name} style={{ '--ink': color }}>
          {name}
        </li>
      ))}
      <li class="readout">{describeMarks(pitch, view) || 'Drag to select a stretch'}</li>
    </ul>
  );
}

async function writeTracks(): Promise<void> {
  const outFolder = await page.pickPath({ kind: 'folder', title: 'Write pitch tracks to' });
  if (!outFolder) return;
  const { written, reasons } = await withProgress('Writing pitch tracks', (context) =>
    runCorpusJob('pitch.writeCorpusTracks', { outFolder }, context),
  );
  inform(
    `Tracks written: ${written}.${reasons.length > 0 ? ` Not written: ${reasons.length}. ${reasons[0]}` : ''}`,
  );
}
