import { render } from 'preact';
import { CreateCorpusPage } from './features/extract/create-corpus-page';
import { ignoreRepeatedGestures, keepTypingInFields } from './keyboard';
import { EditorPage } from './shell/editor-page';
import { FormPage } from './shell/form-page';
import { Layers } from './shell/layers';
import { pagePorts } from './shell/ports';
import { resetStore } from './state/store';
import './ui/base.css';
import './ui/controls.css';
import './ui/figures.css';

/** By the name that the host gives. A page calls `listen` once, when it is ready for messages. */
const pages = { map: EditorPage, createCorpus: CreateCorpusPage, form: FormPage };

const Page = pages[document.body.dataset.page as keyof typeof pages];
resetStore(pagePorts);
ignoreRepeatedGestures();
keepTypingInFields();
render(
  <>
    <Page />
    <Layers />
  </>,
  document.getElementById('root') as HTMLElement,
);
