import { defineOptions } from '../../base/options';
import {
  paperRvaeWidth,
  rvaeDefaults,
  vaeDefaults,
  widestAutoencoder,
} from '../../reduce/autoencoder/settings';

const number = { kind: 'number', field: 'advanced' } as const;
const withTsne = ['tsne', 'vae4d', 'rvae10d'];

function ofNetwork(setting: 'width' | 'klWeight' | 'effort') {
  const [usual, recurrent] = [vaeDefaults[setting], rvaeDefaults[setting]];
  return {
    ...number,
    when: { method: ['vae2d', 'vae4d', 'rvae10d'] },
    default: usual,
    defaultsWhen: recurrent === usual ? [] : [{ when: { method: ['rvae10d'] }, value: recurrent }],
  };
}

/** The settings that belong to one method or another. */
export const methodOptions = defineOptions({
  width: {
    ...ofNetwork('width'),
    title: 'Width',
    description: `Units in a hidden layer. ProsoBeast has ${vaeDefaults.width} in a VAE and ${paperRvaeWidth} in the RVAE.`,
    whole: true,
    min: 4,
    max: widestAutoencoder,
  },
  klWeight: {
    ...ofNetwork('klWeight'),
    title: 'KL weight',
    description: 'More gives a smoother, rounder map with less detail.',
    min: 0,
    max: 1,
  },
  effort: {
    ...ofNetwork('effort'),
    title: 'Training',
    description: 'Multiplies the length of training.',
    min: 0.1,
    max: 100,
  },
  perplexity: {
    ...number,
    title: 'Perplexity',
    description: 'About how many neighbours each contour is drawn to.',
    when: { method: withTsne },
    default: 30,
    min: 2,
    max: 200,
  },
  neighbours: {
    ...number,
    title: 'Neighbours',
    description: 'Few bring out small groups, many the overall arrangement.',
    when: { method: ['umap'] },
    default: 15,
    whole: true,
    min: 2,
    max: 200,
  },
  minDistance: {
    ...number,
    title: 'Minimum distance',
    description: 'How tightly like contours may be packed.',
    when: { method: ['umap'] },
    default: 0.1,
    min: 0,
    max: 1,
  },
  start: {
    kind: 'choice',
    field: 'advanced',
    title: 'Start',
    description: 'Starting from PCA keeps the overall arrangement alike from run to run.',
    when: { method: [...withTsne, 'umap'] },
    default: 'pca',
    choices: [
      { id: 'pca', title: 'PCA' },
      { id: 'random', title: 'Random' },
    ],
  },
  steps: {
    ...number,
    title: 'Steps',
    description: 'More steps take longer and settle the map a little further.',
    when: { method: [...withTsne, 'umap'] },
    default: 300,
    whole: true,
    min: 50,
    max: 10_000,
  },
});

/** They are stored with the map. */
export const mapOptions = defineOptions({
  method: {
    kind: 'choice',
    title: 'Method',
    description: 'How to make the map.',
    default: 'tsne',
    choices: [
      { id: 'tsne', title: 't-SNE', description: 'Keeps like contours together. The best first choice.' },
      { id: 'umap', title: 'UMAP', description: 'Tighter groups, with more space between them.' },
      {
        id: 'pca',
        title: 'PCA',
        description: 'The two directions in which the contours differ most. Distances keep their meaning.',
      },
      {
        id: 'vae2d',
        title: 'VAE-2D',
        description: 'A network that learns two dimensions. Every spot on the map has a contour.',
      },
      {
        id: 'vae4d',
        title: 'VAE-4D',
        description: 'A network that learns four dimensions, followed by t-SNE.',
      },
      {
        id: 'rvae10d',
        title: 'RVAE-10D',
        description: 'A recurrent network that reads contours of any length, followed by t-SNE.',
      },
    ],
  },
  features: {
    kind: 'choice',
    title: 'Features',
    description: 'What to compare.',
    valueName: 'kind',
    default: 'shape',
    choices: [
      {
        id: 'shape',
        title: 'Shape',
        description: 'The tune, whatever the speaker, the pitch level and the length.',
      },
      { id: 'raw', title: 'Raw', description: 'The f0 list as it stands.' },
      { id: 'columns', title: 'Columns', description: 'Columns that hold numbers or lists of numbers.' },
    ],
  },
  durations: { kind: 'switch', title: 'Let durations count too', default: false },
  columns: { kind: 'list', title: 'Columns to compare', when: { features: ['columns'] } },
  ...methodOptions,
});

export const mapNameOptions = defineOptions({
  name: { kind: 'text', title: 'Name', unset: 'after the method', once: true },
});
