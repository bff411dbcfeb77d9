import { spreadRows } from '../../map/spread';
import { toggleSpread } from '../../map/spread-action';
import { hasContours } from '../../state/corpus';
import { Button } from '../../ui/button';
import { showNewMapDialog } from './new-map-dialog';

export function SelectionTools() {
  if (!hasContours.value) return null;
  return (
    <>
      <Button
        icon="screen-full"
        title="Spread apart"
        shortcut="X"
        pressed={spreadRows.value !== undefined}
        onClick={toggleSpread}
      />
      <Button icon="map" title="Map only these…" onClick={() => showNewMapDialog({ ofSelection: true })} />
    </>
  );
}
