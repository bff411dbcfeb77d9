import { copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Workbench } from '../../test/e2e/support/workbench';

/** The clock runs from the end of `start` to the end of `finish`. */
export type Step = [name: string, start: () => Promise<unknown>, finish: () => Promise<unknown>];

/** In order, on a folder from `makeWorkspace`. */
export function editorSteps(editor: Workbench): Step[] {
  const path = (name: string) => join(editor.folder, name);
  const run = (title: string) => editor.command(`Tunemap: ${title}`);
  const click = (name: string | RegExp) =>
    editor.view.getByRole('button', { name, exact: true }).last().click();
  const shown = (selector: string, hasText?: string | RegExp) => () =>
    editor.view.locator(selector, { hasText }).first().waitFor();
  const gone = (selector: string) => () =>
    editor.view.locator(selector).last().waitFor({ state: 'detached' });
  const all =
    (...acts: (() => Promise<unknown>)[]) =>
    async () => {
      for (const act of acts) await act();
    };
  const command = (title: string) => () => run(title);
  const button = (name: string | RegExp) => () => click(name);
  const key = (name: string) => () => editor.press(name);
  const file = (name: string) => () => editor.answerFileDialog(path(name));
  const choose = (label: string, option: string) => () =>
    editor.view.getByLabel(label).first().selectOption(option);
  const type = (label: string, text: string) => () => editor.view.getByLabel(label).fill(text);
  const saved = () => editor.page.locator('.tab.active.dirty').first().waitFor({ state: 'detached' });
  const unsaved = () => editor.page.locator('.tab.active.dirty').first().waitFor();
  const written = (name: string) => async () => {
    while (!existsSync(path(name))) await sleep(10);
  };
  const closeAll = () => editor.command('View: Close All Editors');
  const onMap = () => editor.view.locator('.map').focus();
  const picture = shown('canvas[data-painter]');
  const settled = () => editor.mapIsReady();
  const newMap = (method: string, title: string): Step => [
    `New map, ${title}`,
    all(command('New Map…'), choose('Method', method), button('Make map')),
    written(`data.maps/${title}.csv`),
  ];
  const queue = (title: string, name: string): Step => [name, command(title), shown('.queue strong', name)];
  const open = (name: string) =>
    all(closeAll, command('Open as Contour Map'), async () => {
      await editor.page.locator('.quick-input-box input').fill(name);
      await editor.page.getByRole('option', { name, exact: true }).click();
    });

  return [
    ['Open, to the first picture', open('data.csv'), picture],
    ['Automatic PCA and t-SNE', all(), shown('.map-tabs li:last-child', 'kept')],
    ['First suggestion', all(onMap, key('n')), shown('.suggestion')],
    ['Like contours', key('k'), shown('.neighbours button')],
    [
      'Search',
      all(command('Find, Filter and Colour'), () => editor.view.getByRole('searchbox').fill('r77')),
      shown('button', /^Select .* match/),
    ],
    ['Clusters', all(button('Show all rows'), button('Propose')), shown('[aria-label^="Cluster 1"]')],
    [
      'Sort the table',
      all(button('Close Find'), command('Show Table'), button('file')),
      shown('th[aria-sort]'),
    ],
    ['Agreement', command('Measure Agreement…'), shown('.agreement')],
    [
      'History of a label',
      all(button('Close Agreement'), command('Show History of This Label')),
      shown('.history'),
    ],
    queue('Go Through Doubtful Labels', 'Doubtful labels'),
    queue('Label What Teaches the Model Most', 'Teach the model'),
    [
      'How well labels separate',
      all(button('Leave the queue'), command('Show How Well Labels Separate')),
      shown('.confusion'),
    ],
    [
      'Export a figure',
      all(button('Close'), command('Export…'), button('Export…'), file('figure.svg')),
      written('figure.svg'),
    ],
    newMap('umap', 'UMAP'),
    newMap('vae2d', 'VAE-2D'),
    [
      'Follow a pull, and review its changes',
      all(command('Review Label Changes'), shown('.review-summary'), async () =>
        copyFileSync(path('theirs.csv'), path('data.csv')),
      ),
      shown('.review-summary', /^[1-9]/),
    ],
    [
      'Label every row',
      all(
        button('Close Review'),
        command('Select All That Pass the Filters'),
        shown('strong', 'contours selected'),
        onMap,
        key('1'),
      ),
      unsaved,
    ],
    ['Save that', key('Control+s'), saved],
    ['Undo that', key('Control+z'), unsaved],
    [
      'Draw a second opinion',
      all(key('Escape'), command('Get a Second Opinion…'), type('Annotator', 'c'), button('Draw sample')),
      shown('.banner', 'label_c'),
    ],
    ['Save its new column', all(unsaved, onMap, key('Control+s')), saved],

    [
      'Preview of a new corpus',
      all(closeAll, command('Create Corpus from Recordings…'), file('speech/')),
      shown('.example path'),
    ],
    ['Create it', button('Create corpus'), shown('button', 'Open the map')],
    [
      'Inspect a pitch track',
      all(button('Open the map'), picture, settled, key('n'), key('i')),
      shown('.spectrogram'),
    ],
    [
      'Doubtful pitch tracks',
      command('Go Through Doubtful Pitch Tracks'),
      shown('.queue, .notice:not(:has(progress))'),
    ],
    [
      'Import a table of points',
      all(closeAll, command('Import Table of Pitch Points…'), file('points.csv'), button('Import')),
      picture,
    ],

    [
      'Syllables for accents',
      all(
        closeAll,
        command('Label Accents and Boundaries…'),
        file('accents/'),
        () => editor.view.getByLabel('Tier of syllables').selectOption('syllable'),
        () => editor.view.getByLabel('Tier of accents').selectOption('phono'),
        () => editor.view.getByLabel('Tier of boundary tones').selectOption('rhythmic'),
        button('Make the corpus'),
      ),
      shown('dialog'),
    ],
    ['Test accents on unseen speakers', button('Test on unseen speakers'), shown('.confusion')],
    [
      'Learn a column, best of five methods',
      all(
        closeAll,
        command('Create Corpus from Recordings…'),
        file('emotions/'),
        button('Choose…'),
        file('emotions/data.csv'),
        button('Create corpus'),
        button('Open the map'),
        picture,
        settled,
        command('Learn This Column from Audio…'),
        button('Learn'),
      ),
      shown('.confusion'),
    ],
    [
      'Triage',
      all(closeAll, command('Triage Recordings…'), file('long/'), button('Triage')),
      shown('[aria-label="Close-up"]'),
    ],
    [
      'Prosody in context',
      all(closeAll, command('Model Prosody in Context…'), file('speech/'), button('Start')),
      shown('dialog', 'gap closed'),
    ],
    [
      'Draw a surprising word',
      all(button('Close'), gone('.tab-progress'), button('Queues'), button(/Surprising words/)),
      shown('.sentence-chart'),
    ],
  ];
}
