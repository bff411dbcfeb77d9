import { announcement, dismiss, notices } from '../state/notices';
import type { Notice } from '../state/page-state';
import { dialog } from '../state/panels';
import { Button, Icon } from '../ui/button';
import { ProgressBar } from '../ui/status';
import './layers.css';

const dialogKeys = new WeakMap<object, number>();
let lastKey = 0;

/** What lies over any page: the dialog, the notices, and the line that screen readers speak. */
export function Layers() {
  const shown = dialog.value;
  // A new key for each dialog keeps it from inheriting the fields of the one before.
  if (shown && !dialogKeys.has(shown)) dialogKeys.set(shown, ++lastKey);
  return (
    <>
      {shown && <div key={dialogKeys.get(shown)}>{shown}</div>}
      <section class="notices" aria-label="Notices">
        {Array.from(notices.value, ([key, notice]) => (
          <NoticeBox notice={notice} onClose={() => dismiss(key)} />
        ))}
      </section>
      <div class="screen-reader-only" role="status" id="announcement">
        {announcement}
      </div>
    </>
  );
}

function NoticeBox({
  notice: { kind, message, fraction, action },
  onClose,
}: {
  notice: Notice;
  onClose: () => void;
}) {
  return (
    <div class="notice" role={kind === 'error' ? 'alert' : 'status'}>
      <div class="row">
        {kind === 'error' && <Icon name="error" />}
        <span class="message">{message}</span>
        {action && <Button onClick={() => (onClose(), action.run())}>{action.title}</Button>}
        {kind !== 'progress' && <Button icon="close" title="Dismiss" onClick={onClose} />}
      </div>
      {kind === 'progress' && <ProgressBar fraction={fraction} />}
    </div>
  );
}
