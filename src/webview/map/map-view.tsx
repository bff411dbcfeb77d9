import { useLayoutEffect, useRef } from 'preact/hooks';
import { rowCount } from '../state/corpus';
import { activeTab, positions } from '../state/maps';
import { MapCanvas } from './canvas';
import { attachGestures, tool } from './gestures';
import './map.css';
import { Overlay } from './overlay';
import { followTheme } from './row-styles';
import { animateBetweenMaps, viewport } from './view';

export function MapView() {
  const surface = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = surface.current;
    if (!element) return;
    const measure = (): void => {
      const { clientWidth: width, clientHeight: height } = element;
      // A hidden tab has no size.
      if (width > 0 && height > 0) viewport.value = { width, height };
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    element.focus();
    const stops = [() => observer.disconnect(), followTheme(), animateBetweenMaps(), attachGestures(element)];
    return () => stops.forEach((stop) => stop());
  }, []);

  return (
    <div
      ref={surface}
      class={`map tool-${tool.value}`}
      role="application"
      data-keyboard-home
      tabIndex={0}
      aria-label={`Map of ${rowCount.value} contours. Arrow keys move between them, number keys label, and question mark lists the keys.`}
    >
      <MapCanvas />
      <Overlay />
      {!positions.value && <p class="map-message">{emptyMessage()}</p>}
    </div>
  );
}

function emptyMessage(): string {
  if (rowCount.value === 0) return 'This corpus has no rows.';
  return activeTab.value ? 'Making the map…' : 'There is no map yet. Make one with the + button above.';
}
