/** Apart from the methods themselves, so that a menu or `--help` need not load them. */
export const methodDescriptions = {
  gmm: 'A Gaussian mixture for each label, adapted from a background. For speaker and gender.',
  svm: 'A support vector machine on statistics of pitch, energy, spectrum and voice quality.',
  'dnn-elm': 'A network on the loudest segments, then an extreme learning machine. For emotion and tone.',
  conceptor: 'Conceptors on the course of pitch, loudness and spectrum.',
  contour: 'The model that suggests labels, on the pitch contour.',
  'gmm-shared':
    'The same without the colour of the microphone. Gaussian mixtures become this where speakers share labels.',
  'gmm-separate': 'A Gaussian mixture fitted to each label on its own. Needs minutes of speech for each.',
  'contour-conceptor': 'Conceptors on the pitch contour alone.',
  'wav2vec2-svm': 'A support vector machine on the features of a pretrained wav2vec2.',
};

export type MethodName = keyof typeof methodDescriptions;

export const methodTitles: Record<MethodName, string> = {
  gmm: 'Gaussian mixtures',
  svm: 'Support vector machine',
  'dnn-elm': 'Network and extreme learning machine',
  conceptor: 'Conceptors',
  contour: 'Contour model',
  'gmm-shared': 'Gaussian mixtures, across microphones',
  'gmm-separate': 'Gaussian mixtures, each on its own',
  'contour-conceptor': 'Conceptors on the contour',
  'wav2vec2-svm': 'Support vector machine on wav2vec2',
};

export const methodNames = Object.keys(methodDescriptions) as MethodName[];

/** Tried when no method is named. Of two that do equally well, the earlier is taken. */
export const candidateMethods: MethodName[] = ['gmm', 'svm', 'dnn-elm', 'conceptor', 'contour'];
