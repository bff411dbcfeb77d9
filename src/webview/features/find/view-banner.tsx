import { colorBy, coloring, coloringTitle, isColoredByLabel } from '../../state/coloring';
import { rowCount } from '../../state/corpus';
import { filters, passes, passingRows, search } from '../../state/filter';
import { clearFilters } from '../../state/filtering';
import { Button, Icon } from '../../ui/button';
import { LabelChip } from '../../ui/label-chip';

const mostCategories = 30;

/** Says so whenever the map does not show every row in its label's colour. */
export function ViewBanner() {
  const criteria = [...(search.value ? [`"${search.value}"`] : []), ...filters.value.keys()];
  return (
    <>
      {passes.value && (
        <section class="banner" aria-label="Filters">
          <Icon name="filter" />
          <span class="name">
            {passingRows.value.length.toLocaleString('en')} of {rowCount.value.toLocaleString('en')} rows,
            filtered by {criteria.join(', ')}
          </span>
          <Button icon="close" title="Show all rows" onClick={clearFilters} />
        </section>
      )}
      {!isColoredByLabel.value && <ColorLegend />}
    </>
  );
}

function ColorLegend() {
  const { categories = [], scale } = coloring.value;
  const short = (value: number): number => Number(value.toPrecision(3));
  return (
    <section class="banner" aria-label="Colours">
      <strong>Coloured by {coloringTitle.value}</strong>
      <span class="row wrap spacer legend">
        {categories.slice(0, mostCategories).map(({ label, color }) => (
          <LabelChip key={label} label={label} color={color} />
        ))}
        {categories.length > mostCategories && `and ${categories.length - mostCategories} more`}
        {scale && (
          <>
            {short(scale.min)}{' '}
            <span class="ramp" style={{ background: `linear-gradient(to right, ${scale.stops.join()})` }} />{' '}
            {short(scale.max)}
          </>
        )}
      </span>
      <Button icon="close" title="Colour by the labels again" onClick={() => colorBy('')} />
    </section>
  );
}
