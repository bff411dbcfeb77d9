import { page } from '../../host/connection';
import { commandKeys, shownShortcut } from '../../state/keys';
import { closeDialog, showDialog } from '../../state/panels';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';

const symbols: Record<string, string> = {
  'shift+/': '?',
  'shift+a': 'Shift+A',
  '=': '+',
  pageup: 'Page Up',
  pagedown: 'Page Down',
  left: '←',
  right: '→',
  up: '↑',
  down: '↓',
};

const gestures = [
  ['Click', 'Select and play; again, the one beneath'],
  ['Drag, wheel', 'Pan, zoom'],
  ['Shift-drag', 'Add by lasso'],
  ['Ctrl-drag', 'Add by box'],
  ['Alt-drag', 'Remove by lasso'],
];

const inspectorKeys = [
  ['← →', 'Move the cursor; with Shift, select'],
  [', .', 'Select the previous or next voiced stretch'],
  ['Space, H', 'Play, hum'],
  ['↑ ↓', 'Double, halve'],
  ['Delete', 'Unvoice'],
  ['+ - F', 'Zoom in, zoom out, show all'],
];

function symbolOf(key: string): string {
  return symbols[key] ?? key[0].toUpperCase() + key.slice(1);
}

export function showKeys(): void {
  const keys = commandKeys.map(({ keys: all, title }) => [
    all
      .filter((key) => !key.startsWith('numpad'))
      .flatMap((key) => shownShortcut(key) ?? [])
      .map(symbolOf)
      .join(', ') || 'No key',
    title,
  ]);
  const change = <Button onClick={() => (closeDialog(), page.runCommand('changeKeys'))}>Change keys…</Button>;
  showDialog(
    <Dialog title="Keys" wide extra={change}>
      <KeyList keys={[['1–9', 'Label, and Go to the Next'], ...keys, ...gestures]} />
      <h3>In the pitch track</h3>
      <KeyList keys={inspectorKeys} />
      <small>
        These are the defaults. The top row labels on every keyboard, with no Shift; on a French or German
        one, zoom with Page Up and Page Down, or the number pad. A label's own key is set with the label.
      </small>
    </Dialog>,
  );
}

function KeyList({ keys }: { keys: string[][] }) {
  return (
    <dl class="keys" tabIndex={0}>
      {keys.map(([key, action]) => (
        <div key={key}>
          <dt>
            <kbd>{key}</kbd>
          </dt>
          <dd>{action}</dd>
        </div>
      ))}
    </dl>
  );
}
