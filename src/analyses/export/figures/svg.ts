// Figures are measured in points, at the width of a journal's page.
import { roundTo } from '../../../formats/numbers';

export const pageWidth = 482;
const fontSize = 8;
export const lineHeight = 12;
export const ink = '#222222';
/** Of the widest font that may stand in, as a share of its size. */
const meanGlyphWidth = 0.6;

type Attributes = Record<string, string | number>;

export interface Figure {
  height: number;
  /** For screen readers. */
  title: string;
  parts: string[];
}

/** `children` are markup. Users' text goes through `text`. */
export function element(name: string, attributes: Attributes, children: readonly string[] = []): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? roundTo(value, 2) : escapeXml(value)}"`,
  );
  return children.length > 0
    ? `<${name}${written.join('')}>${children.join('\n')}</${name}>`
    : `<${name}${written.join('')}/>`;
}

export function text(content: string, x: number, y: number, attributes: Attributes = {}): string {
  return element('text', { x, y, ...attributes }, [escapeXml(content)]);
}

export function stroke(path: string, color: string, width: number): string {
  return element('path', { d: path, fill: 'none', stroke: color, 'stroke-width': width });
}

export function textWidth(content: string): number {
  return [...content].length * fontSize * meanGlyphWidth;
}

/** With an ellipsis in the middle, since long labels often differ only at their end. */
export function shorten(content: string, width: number): string {
  const letters = [...content];
  const half = Math.floor((width / textWidth('n') - 1) / 2);
  return textWidth(content) <= width
    ? content
    : `${letters.slice(0, half).join('')}…${letters.slice(-half).join('')}`;
}

export function formatSvg({ height, title, parts }: Figure): string {
  const wholeHeight = Math.ceil(height);
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    width: `${pageWidth}pt`,
    height: `${wholeHeight}pt`,
    viewBox: `0 0 ${pageWidth} ${wholeHeight}`,
    'font-family': "Helvetica, Arial, 'DejaVu Sans', sans-serif",
    'font-size': fontSize,
    fill: ink,
    'stroke-linecap': 'round',
    'stroke-linejoin': 'round',
  };
  const paper = element('rect', { width: pageWidth, height: wholeHeight, fill: '#ffffff' });
  return `${element('svg', root, [element('title', {}, [escapeXml(title)]), paper, ...parts])}\n`;
}

/** XML cannot hold control characters even as references. */
function escapeXml(content: string): string {
  return content
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ')
    .replace(/[&<>"]/g, (character) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[character] ?? '&quot;');
}
