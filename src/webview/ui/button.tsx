import type { ComponentChildren } from 'preact';
import { shownShortcut } from '../state/keys';
import { attempt } from '../state/notices';

interface ButtonProps {
  /** What it throws is shown to the user. */
  onClick?: () => unknown;
  /** A codicon's name. */
  icon?: string;
  /** The tooltip and, for a button with only an icon, its name. */
  title?: string;
  /** The key that does the same, as a hint. */
  shortcut?: string;
  primary?: boolean;
  pressed?: boolean;
  disabled?: boolean;
  submit?: boolean;
  /** Quick clicks all count. Not for a button that answers a question. */
  repeatable?: boolean;
  children?: ComponentChildren;
}

export function Button({
  onClick,
  icon,
  title,
  shortcut: usualKey,
  primary,
  pressed,
  disabled,
  submit,
  repeatable,
  children,
}: ButtonProps) {
  const shortcut = usualKey && shownShortcut(usualKey);
  const iconOnly = children === undefined;
  return (
    <button
      type={submit ? 'submit' : 'button'}
      class={iconOnly ? 'icon-button' : primary ? 'button primary' : 'button'}
      title={iconOnly && shortcut ? `${title} (${shortcut})` : title}
      aria-label={iconOnly ? title : undefined}
      aria-pressed={pressed}
      disabled={disabled}
      data-repeatable={repeatable}
      onClick={onClick && (() => attempt(onClick))}
    >
      {icon && <Icon name={icon} />}
      {children}
      {!iconOnly && shortcut && <kbd aria-hidden="true">{shortcut}</kbd>}
    </button>
  );
}

export function Icon({ name }: { name: string }) {
  return <span class={`codicon codicon-${name}`} aria-hidden="true" />;
}
