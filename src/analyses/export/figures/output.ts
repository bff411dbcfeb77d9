import type { Output } from '../../../base/outputs';
import { hasExtension } from '../subject';
import { formatSvg, type Figure } from './svg';

/** PNG if the path ends so, and otherwise SVG. */
export async function figureOutput(path: string, figure: Figure): Promise<Output> {
  if (!hasExtension(path, 'png')) return { path, content: formatSvg(figure) };
  const { formatPng } = await import('./png');
  return { path, content: formatPng(figure) };
}
