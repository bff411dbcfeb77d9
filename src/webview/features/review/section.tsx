import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';

export const mostListed = 100;

interface SectionProps<Item> {
  title: ComponentChildren;
  items: readonly Item[];
  show: (item: Item) => ComponentChildren;
  children?: ComponentChildren;
}

/** A counted list that is drawn only once it is unfolded. */
export function Section<Item>({ title, items, show, children }: SectionProps<Item>) {
  const isUnfolded = useSignal(false);
  if (items.length === 0) return null;
  return (
    <details class="review-group" onToggle={(event) => (isUnfolded.value = event.currentTarget.open)}>
      <summary>
        <strong>{items.length.toLocaleString('en')}</strong> {title}
      </summary>
      {isUnfolded.value && (
        <div class="stack">
          <ul>
            {items.slice(0, mostListed).map((item, index) => (
              <li key={index}>{show(item)}</li>
            ))}
          </ul>
          <More count={items.length} />
          {children}
        </div>
      )}
    </details>
  );
}

export function More({ count }: { count: number }) {
  return count > mostListed ? (
    <small>{(count - mostListed).toLocaleString('en')} more are not listed.</small>
  ) : null;
}

/** What follows a section's count, such as "rows added". */
export function named({ length }: readonly unknown[], noun: string, verb: string): string {
  return `${noun}${length === 1 ? '' : 's'} ${verb}`;
}
