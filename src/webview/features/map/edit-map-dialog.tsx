import { useSignal } from '@preact/signals';
import type { MapTab } from '../../../protocol/messages';
import { editor } from '../../host/connection';
import { scalesByMap } from '../../map/glyphs';
import { chosenMap } from '../../state/maps';
import { closeDialog, showDialog } from '../../state/panels';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { TextField } from '../../ui/fields';
import { describeQuality, qualityOf } from './quality';

const homes: Record<MapTab['home'], string> = {
  folder: 'Stored in the maps folder beside the corpus.',
  column: 'Stored in a column of the corpus, so renaming or deleting it is an edit to save.',
  cache: 'Only on this machine. Store it to share it through git.',
};

export function editMap(tab: MapTab | undefined): void {
  if (tab && tab.progress === undefined) showDialog(<EditMapDialog tab={tab} />);
}

function EditMapDialog({ tab: { name, home, recipe } }: { tab: MapTab }) {
  const newName = useSignal(name);
  const isDeleting = useSignal(false);
  const trust = qualityOf(name);

  async function rename(): Promise<void> {
    const to = newName.value.trim();
    if (to === name && home !== 'cache') return;
    await editor.renameMap({ from: name, to });
    scalesByMap.value = { ...scalesByMap.value, [to]: scalesByMap.value[name] };
    chosenMap.value = to;
  }

  const remove = (
    <Button
      icon="trash"
      onClick={() => (isDeleting.value ? (closeDialog(), editor.deleteMap(name)) : (isDeleting.value = true))}
    >
      {isDeleting.value ? 'Really delete' : 'Delete'}
    </Button>
  );
  const settings = Object.entries({ ...recipe?.settings, seed: recipe?.seed }).map(
    ([key, value]) => `${key} ${String(value)}`,
  );
  return (
    <Dialog
      title={`Map ${name}`}
      action={home === 'cache' ? 'Store' : 'Rename'}
      onSubmit={rename}
      extra={
        <>
          {remove}
          {recipe && (
            <Button icon="refresh" onClick={() => (closeDialog(), editor.remakeMap(name))}>
              Make again
            </Button>
          )}
        </>
      }
    >
      <TextField label="Name" bind={newName} hint={homes[home]} required autofocus />
      {trust && <p>{describeQuality(trust)}</p>}
      {recipe && <small>Made with {settings.join(', ')}.</small>}
    </Dialog>
  );
}
