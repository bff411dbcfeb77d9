/** Voiced frames in a row: from `first` up to, not including, `end`. */
export interface Run {
  first: number;
  end: number;
}

/** A run ends at a gap, or at a step of `jumpOctaves` or more. */
export function voicedRuns(f0Hz: Float32Array, jumpOctaves = Infinity): Run[] {
  const runs: Run[] = [];
  const goesOnAt = (frame: number): boolean =>
    f0Hz[frame] > 0 &&
    (jumpOctaves === Infinity || Math.abs(Math.log2(f0Hz[frame] / f0Hz[frame - 1])) < jumpOctaves);
  for (let first = 0, end = 1; first < f0Hz.length; first = end++) {
    if (!(f0Hz[first] > 0)) continue;
    while (end < f0Hz.length && goesOnAt(end)) end++;
    runs.push({ first, end });
  }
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
