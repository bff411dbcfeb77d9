import { features } from '../features';
import { MapTabs } from '../features/map/map-tabs';
import { page } from '../host/connection';
import { corpus, hasContours } from '../state/corpus';
import { isOpen, togglePanel } from '../state/panels';
import { Button } from '../ui/button';

export function Toolbar() {
  return (
    <header class="toolbar">
      <h1 class="screen-reader-only">Contour map of {corpus.value?.fileName}</h1>
      {hasContours.value ? <MapTabs /> : <span class="spacer" />}
      <div class="tools" role="toolbar" aria-label="Panels">
        {features.map(
          ({ tool }) =>
            tool &&
            tool.isOffered?.() !== false && (
              <span class="tool" key={tool.panel.title}>
                <Button
                  icon={tool.icon}
                  title={tool.panel.title}
                  pressed={isOpen(tool.panel)}
                  onClick={() => togglePanel(tool.panel)}
                />
                {tool.Badge && <tool.Badge />}
              </span>
            ),
        )}
        <Button icon="export" title="Export" onClick={() => page.runCommand('export')} />
        <Button icon="record-keys" title="Keys" shortcut="?" onClick={() => page.runCommand('showKeys')} />
        <Button icon="ellipsis" title="All commands" onClick={() => page.runCommand('showCommands')} />
      </div>
    </header>
  );
}
