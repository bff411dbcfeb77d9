import type { ComponentChildren } from 'preact';

interface FoldProps {
  title: ComponentChildren;
  /** A signal or a preference. */
  isOpen: { value: boolean };
  /** Drawn only while it is open. */
  children: ComponentChildren;
}

export function Fold({ title, isOpen, children }: FoldProps) {
  return (
    <details open={isOpen.value}>
      <summary onClick={(event) => (event.preventDefault(), (isOpen.value = !isOpen.value))}>{title}</summary>
      {isOpen.value && children}
    </details>
  );
}
