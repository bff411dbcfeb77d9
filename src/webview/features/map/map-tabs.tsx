import type { MapTab } from '../../../protocol/messages';
import { editor } from '../../host/connection';
import { activeTab, chosenMap, tabs } from '../../state/maps';
import { Button } from '../../ui/button';
import { percent } from '../../ui/format';
import { editMap } from './edit-map-dialog';
import { showNewMapDialog } from './new-map-dialog';
import { describeQuality, summariseQuality, qualityOf } from './quality';

export function MapTabs() {
  return (
    <nav class="map-tabs" aria-label="Maps">
      <ul>
        {tabs.value.map((tab) => (
          <Tab key={tab.name} tab={tab} />
        ))}
      </ul>
      <Button icon="add" title="New map…" onClick={() => showNewMapDialog()} />
    </nav>
  );
}

function Tab({ tab }: { tab: MapTab }) {
  const { name, progress, changedRows } = tab;
  const isActive = activeTab.value?.name === name;
  const trust = qualityOf(name);
  const keepInSight = (element: HTMLElement | null): void =>
    void (isActive && element?.scrollIntoView({ inline: 'nearest' }));
  return (
    <li class={isActive ? 'active' : undefined} ref={keepInSight}>
      <button
        type="button"
        aria-current={isActive}
        title={trust && describeQuality(trust)}
        onClick={() => (chosenMap.value = name)}
        onDblClick={() => editMap(tab)}
      >
        <span class="tab-name">{name}</span>
        <small>
          {progress !== undefined && `computing ${percent(progress)}`}
          {changedRows && progress === undefined ? 'out of date' : trust && summariseQuality(trust)}
        </small>
      </button>
      {progress === undefined ? (
        isActive && (
          <Button
            icon="kebab-vertical"
            title={`About, rename or delete ${name}…`}
            onClick={() => editMap(tab)}
          />
        )
      ) : (
        <Button icon="close" title={`Cancel ${name}`} onClick={() => editor.deleteMap(name)} />
      )}
      {progress !== undefined && <span class="tab-progress" style={{ width: percent(progress) }} />}
    </li>
  );
}
