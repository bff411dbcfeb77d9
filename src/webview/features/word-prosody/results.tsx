import type { ContextReport } from '../../../analyses/word-prosody/folder-jobs';
import { evaluationTable, ratingsTable, screeningNote } from '../../../analyses/word-prosody/reports';
import { runCorpusJob } from '../../host/jobs';
import { Dialog } from '../../ui/dialog';
import { Awaited, useOutcome } from '../../ui/status';

const notesShown = 20;

export function ModelReport({ evaluation, notes }: ContextReport) {
  return (
    <Dialog title="Prosody in context">
      {evaluation && <TextTable rows={evaluationTable(evaluation)} />}
      <p class="muted">
        The baseline knows only the phones, the prediction also the text, and the oracle how each word was
        spoken. Select a word to see and hear them, or open the queue of surprising words.
      </p>
      {notes.slice(0, notesShown).map((note) => (
        <small key={note}>{note}</small>
      ))}
      {notes.length > notesShown && <small>All {notes.length} notes are in the log.</small>}
    </Dialog>
  );
}

export function Ratings() {
  const outcome = useOutcome(
    (context) => runCorpusJob('word-prosody.ratingsOfCorpus', {}, { ...context, quick: true }),
    [],
  );
  return (
    <Awaited outcome={outcome}>
      {(summary) => (
        <>
          <TextTable rows={ratingsTable(summary)} />
          {screeningNote(summary) && <p>{screeningNote(summary)}</p>}
        </>
      )}
    </Awaited>
  );
}

function TextTable({ rows: [header, ...rows] }: { rows: string[][] }) {
  return (
    <table class="text-table">
      <thead>
        <tr>
          {header.map((cell, index) => (
            <th key={cell} class={index > 0 ? 'number' : undefined}>
              {cell}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {cells.map((cell, index) => (
              <td key={index} class="number">
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
