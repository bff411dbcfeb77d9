import { computed } from '@preact/signals';
import { contourExtents, glyphSizeFor, type GlyphScale } from '../../corpus/maps/glyphs';
import { contours } from '../state/corpus';
import { activeTab } from '../state/maps';
import { preference } from '../state/preferences';
import { layout, transform } from './view';

export const scalesByMap = preference<Record<string, GlyphScale | undefined>>('glyphScales', {});
export const showLengthHalos = preference('lengthHalos', false);
export const glyphScale = computed(
  () => scalesByMap.value[activeTab.value?.name ?? ''] ?? { width: 1, height: 1 },
);
export const extents = computed(() => contourExtents(contours.value));
export const glyphSize = computed(() =>
  glyphSizeFor(layout.value?.spacing ?? 0, extents.value.usualRange, glyphScale.value, transform.value.k),
);
