import { computed } from '@preact/signals';
import { editor } from '../../host/connection';
import { tool, zoomToFit, type Tool } from '../../map/gestures';
import { extents, glyphScale, scalesByMap, showLengthHalos } from '../../map/glyphs';
import type { GlyphScale } from '../../../corpus/maps/glyphs';
import { activeTab, positions } from '../../state/maps';
import { withProgress } from '../../state/notices';
import { Button } from '../../ui/button';
import { binding, Checkbox, NumberField } from '../../ui/fields';
import { counted } from '../../ui/format';

const tools: { id: Tool; icon: string; title: string }[] = [
  { id: 'pan', icon: 'move', title: 'Drag to pan' },
  { id: 'lasso', icon: 'edit', title: 'Drag to select by lasso' },
  { id: 'box', icon: 'primitive-square', title: 'Drag to select by box' },
];

const unplacedCount = computed(() => {
  const places = positions.value;
  return places
    ? extents.value.middles.filter((middle, row) => !Number.isNaN(middle) && Number.isNaN(places[2 * row]))
        .length
    : 0;
});

/** The strip under the map. */
export function MapControls() {
  const tab = activeTab.value;
  return (
    <div class="map-controls" role="toolbar" aria-label="Map">
      {tools.map(({ id, icon, title }) => (
        <Button
          key={id}
          icon={icon}
          title={title}
          pressed={tool.value === id}
          onClick={() => (tool.value = id)}
        />
      ))}
      <Button icon="screen-normal" title="Fit the map" shortcut="F" onClick={zoomToFit} />
      <span class="spacer" />
      {tab && tab.progress === undefined && unplacedCount.value > 0 && (
        <Button
          title="Adds them without moving the others"
          onClick={() => withProgress('Placing rows', (context) => editor.placeRows(tab.name, context))}
        >
          Place {counted(unplacedCount.value, 'missing row')}
        </Button>
      )}
      <ScaleSlider label="Width" side="width" />
      <ScaleSlider label="Height" side="height" />
      <span title="Draws a halo behind each contour, larger for a longer one">
        <Checkbox bind={showLengthHalos}>Length</Checkbox>
      </span>
    </div>
  );
}

/** In octaves of size, so that the default lies in the middle. */
function ScaleSlider({ label, side }: { label: string; side: keyof GlyphScale }) {
  const set = (octaves: number): void => {
    scalesByMap.value = {
      ...scalesByMap.value,
      [activeTab.value?.name ?? '']: { ...glyphScale.value, [side]: 2 ** octaves },
    };
  };
  return (
    <NumberField
      type="range"
      label={label}
      min={-2}
      max={2}
      step={0.125}
      bind={binding(Math.log2(glyphScale.value[side]), set)}
    />
  );
}
