import { useSignal } from '@preact/signals';
import { mapNameOptions, mapOptions } from '../../../analyses/map/options';
import { defaultMapSettings, suggestMapName, type MapSettings } from '../../../analyses/map/settings';
import { seedOptions } from '../../../base/options';
import { makeMap } from '../../map/make-map';
import { isNumeric } from '../../state/column-kinds';
import { column, columnNames, corpus } from '../../state/corpus';
import { tabs } from '../../state/maps';
import { showDialog } from '../../state/panels';
import { selection } from '../../state/targets';
import { Dialog } from '../../ui/dialog';
import { Checkbox } from '../../ui/fields';
import { OptionFields } from '../../ui/form';
import { counted } from '../../ui/format';
import { useForm } from '../../ui/use-form';

interface Preset {
  ofSelection?: boolean;
  settings?: Partial<MapSettings>;
}

const options = { ...mapOptions, ...mapNameOptions, ...seedOptions };

export function showNewMapDialog(preset: Preset = {}): void {
  showDialog(<NewMapDialog {...preset} />);
}

function NewMapDialog({ ofSelection = false, settings: preset }: Preset) {
  const hasDurations = !!corpus.value?.hasDurations;
  const form = useForm('map', options, { ...preset, ...(!hasDurations && { durations: false }) });
  const onlySelection = useSignal(ofSelection);

  async function start(): Promise<void> {
    const { name, seed, ...settings } = await form.submit();
    const rows = onlySelection.value ? Uint32Array.from(selection.value) : undefined;
    await makeMap(settings, { name: name?.trim(), seed, rows });
  }

  const {
    method = defaultMapSettings.method,
    features = defaultMapSettings.features,
    durations = false,
  } = form.given;
  const taken = tabs.value.map((tab) => tab.name);
  return (
    <Dialog title="New map" action="Make map" onSubmit={start}>
      {selection.value.length > 0 && (
        <Checkbox bind={onlySelection}>
          Only the {counted(selection.value.length, 'selected contour')}
        </Checkbox>
      )}
      <OptionFields
        {...form}
        fields={{
          columns: { offers: features === 'columns' ? columnsOfNumbers() : [] },
          durations: { hidden: !hasDurations },
          name: { unset: suggestMapName({ method, features, durations }, taken) },
          seed: { unset: 'A fresh one' },
        }}
      />
    </Dialog>
  );
}

function columnsOfNumbers(): string[] {
  return [
    ...(corpus.value?.listColumns ?? []),
    ...columnNames.value.filter((name) => isNumeric(column(name))),
  ];
}
