import { page } from '../../host/connection';
import { corpus } from '../../state/corpus';
import { Button, Icon } from '../../ui/button';
import { TablePanel } from './table-panel';

/** In place of the map, for a table with no contours. */
export function TableWithoutMap() {
  return (
    <>
      <section class="banner" aria-label="No contours">
        <Icon name="info" />
        <span class="spacer">
          This table has no pitch contours, so there is no map. Its rows can be heard and labelled.
        </span>
        {!corpus.value?.readOnly && (
          <>
            <Button primary onClick={() => page.runCommand('addContours')}>
              Add contours
            </Button>
            <Button
              title="For a table that holds pitch in another form"
              onClick={() => page.runCommand('importTable')}
            >
              Import as pitch points…
            </Button>
          </>
        )}
      </section>
      <div class="panel-content without-map">
        <TablePanel />
      </div>
    </>
  );
}
