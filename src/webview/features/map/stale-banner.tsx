import { editor } from '../../host/connection';
import { activeTab } from '../../state/maps';
import { Button, Icon } from '../../ui/button';
import { counted } from '../../ui/format';

export function StaleBanner() {
  const tab = activeTab.value;
  if (!tab?.changedRows || tab.progress !== undefined) return null;
  const what = tab.recipe?.settings.features === 'columns' ? 'values' : 'contours';
  return (
    <section class="banner" aria-label="Map out of date">
      <Icon name="history" />
      <span class="name">
        This map is out of date: the {what} of {counted(tab.changedRows, 'row')} have changed since it was
        made.
      </span>
      <Button onClick={() => editor.remakeMap(tab.name)}>Make it again</Button>
    </section>
  );
}
