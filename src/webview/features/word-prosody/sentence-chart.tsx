import { scaleLinear } from 'd3-scale';
import type { SentenceDrawing } from '../../../analyses/word-prosody/row-jobs';
import { curvePath, semitoneRange } from '../../ui/contour-chart';

const [width, height] = [280, 130];
const [left, top, bottom] = [22, 6, 18];
const wordsAround = 2;
/** Of the labels' font, roughly. */
const letterWidth = 5;

/** The word that is spoken at `seconds` and its neighbours: pitch as spoken, and as predicted. */
export function SentenceChart({ drawing, seconds }: { drawing: SentenceDrawing; seconds: number }) {
  const own = Math.max(
    0,
    drawing.words.findLastIndex(({ startSeconds }) => startSeconds <= seconds),
  );
  const words = drawing.words.slice(Math.max(0, own - wordsAround), own + wordsAround + 1);
  const [from, to] = [words[0].startSeconds, words[words.length - 1].endSeconds];
  const shown = (values: Float32Array): Float32Array =>
    values.filter((_, frame) => drawing.seconds[frame] >= from && drawing.seconds[frame] <= to);
  const [spoken, predicted] = [shown(drawing.spokenSemitones), shown(drawing.predictedSemitones)];
  const x = scaleLinear([from, to], [left, width]);
  const y = scaleLinear(semitoneRange([spoken, predicted]), [height - bottom, top]);
  const across = scaleLinear([left, width]);
  return (
    <svg
      class="contour-chart sentence-chart"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label="Spoken and predicted pitch, in semitones"
    >
      {words.map((word) => {
        const [start, end] = [x(word.startSeconds), x(word.endSeconds)];
        return (
          <g key={word.startSeconds} class={word === drawing.words[own] ? 'word own' : 'word'}>
            <rect x={start} width={end - start} height={height} />
            <text x={(start + end) / 2} y={height - 4}>
              {word.label.slice(0, Math.floor((end - start) / letterWidth))}
            </text>
          </g>
        );
      })}
      {y.ticks(4).map((tick) => (
        <text key={tick} x={left - 4} y={y(tick)} dy="0.32em">
          {y.tickFormat(4)(tick)}
        </text>
      ))}
      <path class="main spoken" d={curvePath(spoken, across, y)} />
      <path class="dashed predicted" d={curvePath(predicted, across, y)} />
    </svg>
  );
}
