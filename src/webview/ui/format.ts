export { counted } from '../../base/display-text';

export function percent(share: number): string {
  return Number.isNaN(share) ? '–' : `${Math.round(100 * share)}%`;
}
