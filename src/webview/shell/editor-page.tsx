import { useLayoutEffect } from 'preact/hooks';
import { features } from '../features';
import { MapControls } from '../features/map/map-controls';
import { TableWithoutMap } from '../features/table/without-map';
import { MapView } from '../map/map-view';
import { isBlind } from '../state/blind';
import { corpus, hasContours, unreadable } from '../state/corpus';
import type { Panel } from '../state/page-state';
import { closePanel, openPanels } from '../state/panels';
import { Button } from '../ui/button';
import { ProgressBar } from '../ui/status';
import { Sash, sizeOf } from './sash';
import './shell.css';
import { Sidebar } from './sidebar';
import { startEditor } from './start';
import { Toolbar } from './toolbar';
import { UnusablePage } from './unusable-page';

export function EditorPage() {
  useLayoutEffect(startEditor, []);
  const { cover, side, bottom } = openPanels.value;
  if (!corpus.value) return unreadable.value ? <UnusablePage failure={unreadable.value} /> : <ProgressBar />;
  // Before the blind page is up, no frame may show the map.
  if (isBlind.value && !cover) return null;
  if (cover) return <cover.Content />;
  return (
    <div class="editor">
      <Toolbar />
      {side && <PanelFrame key={side.title} panel={side} />}
      <main>
        {features.map(({ Banner }) => Banner && <Banner />)}
        {hasContours.value ? (
          <>
            <MapView />
            <MapControls />
          </>
        ) : (
          <TableWithoutMap />
        )}
        {bottom && <PanelFrame key={bottom.title} panel={bottom} />}
      </main>
      <Sidebar />
    </div>
  );
}

function PanelFrame({ panel: { title, place, Content } }: { panel: Panel }) {
  // The side panels share one width, so that the map stays still between them.
  const name = place === 'side' ? 'the side panel' : title;
  return (
    <section class={`panel ${place}`} aria-label={title} style={{ '--size': sizeOf(name) }}>
      <Sash name={name} edge={place === 'side' ? 'right' : 'top'} />
      <div class="row panel-title">
        <h2 class="name">{title}</h2>
        <Button icon="close" title={`Close ${title}`} onClick={() => closePanel(place)} />
      </div>
      <div class="panel-content">
        <Content />
      </div>
    </section>
  );
}
