import { useSignal } from '@preact/signals';
import {
  defaultMapSettings,
  describeMethod,
  mapFeatures,
  mapMethods,
  suggestMapName,
  type MapSettings,
  type SettingField,
} from '../../../analyses/map/settings';
import { makeMap } from '../../map/make-map';
import { isNumeric } from '../../state/column-kinds';
import { column, columnNames, corpus } from '../../state/corpus';
import { tabs } from '../../state/maps';
import { showDialog } from '../../state/panels';
import { selection } from '../../state/targets';
import { Dialog } from '../../ui/dialog';
import {
  binding,
  Checkbox,
  member,
  NumberField,
  SelectField,
  TextField,
  type Binding,
} from '../../ui/fields';
import { counted } from '../../ui/format';

interface Preset {
  ofSelection?: boolean;
  settings?: Partial<MapSettings>;
}

export function showNewMapDialog(preset: Preset = {}): void {
  showDialog(<NewMapDialog {...preset} />);
}

function NewMapDialog({ ofSelection = false, settings: given }: Preset) {
  const settings = useSignal({ ...defaultMapSettings, ...given });
  const onlySelection = useSignal(ofSelection);
  const name = useSignal('');
  const seed = useSignal(NaN);
  const method = describeMethod(settings.value.method);
  const features = mapFeatures.find(({ id }) => id === settings.value.features);
  const start = (): Promise<void> =>
    makeMap(settings.value, {
      name: name.value.trim(),
      seed: Number.isNaN(seed.value) ? undefined : seed.value,
      rows: onlySelection.value ? Uint32Array.from(selection.value) : undefined,
    });

  return (
    <Dialog title="New map" action="Make map" onSubmit={start}>
      <SelectField
        label="Method"
        bind={member(settings, 'method')}
        options={mapMethods}
        hint={method.description}
      />
      <SelectField
        label="Features"
        bind={member(settings, 'features')}
        options={mapFeatures}
        hint={features?.description}
      />
      {settings.value.features === 'columns' && <ColumnChoice bind={member(settings, 'columns')} />}
      {corpus.value?.hasDurations && (
        <Checkbox bind={member(settings, 'durations')}>Let durations count too</Checkbox>
      )}
      {selection.value.length > 0 && (
        <Checkbox bind={onlySelection}>
          Only the {counted(selection.value.length, 'selected contour')}
        </Checkbox>
      )}
      <TextField
        label="Name"
        bind={name}
        placeholder={suggestMapName(
          settings.value,
          tabs.value.map((tab) => tab.name),
        )}
      />
      <details>
        <summary>Settings</summary>
        <div class="stack">
          {method.fields.map((field) => (
            <SettingInput key={`${method.id} ${field.id}`} field={field} settings={settings} />
          ))}
          <NumberField
            label="Seed"
            bind={seed}
            min={0}
            step={1}
            placeholder="A fresh one"
            hint="The same seed gives the same map."
          />
        </div>
      </details>
    </Dialog>
  );
}

function SettingInput({ field, settings }: { field: SettingField; settings: Binding<MapSettings> }) {
  const { id, title, description } = field;
  const bind = <Value,>(initial: Value): Binding<Value> =>
    binding(
      (settings.value[id] ?? initial) as Value,
      (value) => (settings.value = { ...settings.value, [id]: value }),
    );
  return field.kind === 'choice' ? (
    <SelectField label={title} hint={description} bind={bind(field.default)} options={field.choices} />
  ) : (
    <NumberField
      label={title}
      hint={description}
      bind={bind(field.default)}
      min={field.min}
      max={field.max}
    />
  );
}

function ColumnChoice({ bind }: { bind: Binding<string[] | undefined> }) {
  const chosen = bind.value ?? [];
  const names = [
    ...(corpus.value?.listColumns ?? []),
    ...columnNames.value.filter((name) => isNumeric(column(name))),
  ];
  const toggle = (name: string) => (on: boolean) =>
    (bind.value = on ? [...chosen, name] : chosen.filter((other) => other !== name));
  return (
    <div class="column-choice" role="group" aria-label="Columns">
      {names.map((name) => (
        <Checkbox key={name} bind={binding(chosen.includes(name), toggle(name))}>
          {name}
        </Checkbox>
      ))}
    </div>
  );
}
