import { features } from '../features';
import { ItemCard } from '../features/labelling/item-card';
import { LabelList } from '../features/labelling/label-list';
import { SelectionCard } from '../features/labelling/selection-card';
import { focus, selection } from '../state/targets';
import { Sash, sizeOf } from './sash';

const name = 'the sidebar';

/** The labels stay in one place whatever is selected, so that the hand can learn where they are. */
export function Sidebar() {
  const row = focus.value;
  return (
    <aside class="sidebar-frame" aria-label="Selection and labels" style={{ '--size': sizeOf(name) }}>
      <Sash name={name} edge="left" />
      <div class="sidebar">
        {selection.value.length > 0 ? <SelectionCard /> : <ItemCard />}
        <LabelList />
        <div class="details stack">
          {row !== undefined && features.map(({ ItemDetails }) => ItemDetails && <ItemDetails row={row} />)}
        </div>
      </div>
    </aside>
  );
}
