import { contributes } from '../../../../package.json';
import { page } from '../../host/connection';
import { showDialog } from '../../state/panels';
import { Button } from '../../ui/button';
import { closeDialog, Dialog } from '../../ui/dialog';

const symbols: Record<string, string> = {
  'shift+/': '?',
  'shift+a': 'Shift+A',
  '=': '+',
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

export function showKeys(): void {
  const { commands, keybindings } = contributes;
  const keys = commands.flatMap(({ command, title }) => {
    const key = keybindings.find((binding) => binding.command === command)?.key;
    return key ? [[symbols[key] ?? key[0].toUpperCase() + key.slice(1), title.replace('…', '')]] : [];
  });
  const change = <Button onClick={() => (closeDialog(), page.runCommand('changeKeys'))}>Change keys…</Button>;
  showDialog(
    <Dialog title="Keys" wide extra={change}>
      <KeyList keys={[['1–9', 'Label, and Go to the Next'], ...keys, ...gestures]} />
      <h3>In the pitch track</h3>
      <KeyList keys={inspectorKeys} />
      <small>
        These are the defaults. A label's own key is set with the label, and comes before any of them.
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
