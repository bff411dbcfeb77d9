import { extent } from 'd3-array';
import { scaleLinear, type ScaleLinear } from 'd3-scale';
import { area, line } from 'd3-shape';
import { InputError } from '../../../base/errors';
import { element, ink, lineHeight, pageWidth, shorten, stroke, text, textWidth, type Figure } from './svg';

export interface MeanPoint {
  /** From 0 to 1. */
  time: number;
  mean: number;
  /** NaN for a single contour. */
  deviation: number;
}

export interface MeanContour {
  name: string;
  color: string;
  count: number;
  points: MeanPoint[];
}

const mostPanels = 48;
const margin = { left: 40, right: 8, bottom: 30 };
const gap = 16;
const titleHeight = 22;
const plotHeight = 84;
const tickLength = 2.5;
const gridColor = '#e4e4e4';

type Scale = ScaleLinear<number, number>;

/** A panel for each label, all on one scale: the mean, in a band of one standard deviation. */
export function drawMeans(contours: MeanContour[], axisTitle: string): Figure {
  if (contours.length > mostPanels) {
    throw new InputError(
      `A figure holds up to ${mostPanels} labels, and there are ${contours.length}. Export the means as a .csv file.`,
    );
  }
  const across = contours.length === 4 ? 2 : Math.min(contours.length, 3);
  const width = (pageWidth - margin.left - margin.right - gap * (across - 1)) / across;
  const edges = contours.flatMap(({ points }) =>
    points.flatMap((point) => [-1, 1].map((side) => bandEdge(point, side))),
  );
  const [low = 0, high = 0] = extent([...edges, -1, 1]);
  const x = scaleLinear([0, 1], [0, width]);
  const y = scaleLinear([low, high], [plotHeight, 0]).nice(10);

  const panels = contours.map((contour, index) => {
    const [left, top] = [
      margin.left + (index % across) * (width + gap),
      Math.floor(index / across) * (titleHeight + plotHeight) + titleHeight,
    ];
    const axes = drawAxes(x, y, { left: index % across === 0, bottom: index + across >= contours.length });
    return element('g', { transform: `translate(${left} ${top})` }, [...axes, ...drawPanel(contour, x, y)]);
  });
  const bottom = Math.ceil(contours.length / across) * (titleHeight + plotHeight);
  const centred = { 'text-anchor': 'middle' };
  return {
    title: 'The mean contour of each label, with one standard deviation on each side',
    height: bottom + margin.bottom,
    parts: [
      ...panels,
      text(
        'Normalised time',
        (margin.left + pageWidth - margin.right) / 2,
        bottom + 2 * lineHeight + 1,
        centred,
      ),
      text(axisTitle, -(bottom + titleHeight) / 2, lineHeight, {
        ...centred,
        transform: 'rotate(-90)',
      }),
    ],
  };
}

function bandEdge({ mean, deviation }: MeanPoint, side: number): number {
  return mean + side * (deviation || 0);
}

function drawPanel({ name, color, count, points }: MeanContour, x: Scale, y: Scale): string[] {
  const drawn = points.length > 1 ? points : [points[0], { ...points[0], time: 1 }];
  const across = ({ time }: MeanPoint): number => x(time);
  const band = area(
    across,
    (point) => y(bandEdge(point, -1)),
    (point) => y(bandEdge(point, 1)),
  ).digits(2);
  const size = ` (n = ${count})`;
  return [
    element('path', { d: band(drawn) ?? '', fill: color, 'fill-opacity': 0.22 }),
    stroke(line(across, ({ mean }) => y(mean)).digits(2)(drawn) ?? '', color, 1.6),
    text(shorten(name, x(1) + gap + textWidth('n = ') - textWidth(size)) + size, 0, -5),
  ];
}

function drawAxes(x: Scale, y: Scale, numbered: { left: boolean; bottom: boolean }): string[] {
  const levels = y
    .ticks(4)
    .flatMap((level) => [
      stroke(`M0 ${y(level)}H${x(1)}`, level === 0 ? '#b0b0b0' : gridColor, 0.5),
      stroke(`M0 ${y(level)}h${-tickLength}`, ink, 0.5),
      numbered.left
        ? text(y.tickFormat(4)(level), -2 * tickLength, y(level) + 2.8, { 'text-anchor': 'end' })
        : '',
    ]);
  const times = [0, 0.5, 1].flatMap((time) => [
    stroke(`M${x(time)} ${plotHeight}v${tickLength}`, ink, 0.5),
    numbered.bottom ? text(String(time), x(time), plotHeight + lineHeight, { 'text-anchor': 'middle' }) : '',
  ]);
  return [...levels, ...times, stroke(`M0 0V${plotHeight}H${x(1)}`, ink, 0.5)].filter(Boolean);
}
