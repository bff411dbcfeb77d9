/** Voiced frames in a row: from `first` up to, not including, `end`. */
export interface Run {
  first: number;
  end: number;
}

/** A run ends at a gap, or at a step of `jumpOctaves` or more. */
export function voicedRuns(f0Hz: Float32Array, jumpOctaves = Infinity): Run[] {
  const runs: Run[] = [];
  f0Hz.forEach((hertz, frame) => {
    if (!(hertz > 0)) return;
    const last = runs.at(-1);
    if (last?.end === frame && Math.abs(Math.log2(hertz / f0Hz[frame - 1])) < jumpOctaves) last.end++;
    else runs.push({ first: frame, end: frame + 1 });
  });
  return runs;
}

export function runsWhere(frameCount: number, holds: (frame: number) => boolean): Run[] {
  const runs: Run[] = [];
  for (let frame = 0; frame < frameCount; frame++) {
    if (!holds(frame)) continue;
    const last = runs.at(-1);
    if (last?.end === frame) last.end++;
    else runs.push({ first: frame, end: frame + 1 });
  }
  return runs;
}
