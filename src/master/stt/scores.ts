export function indexOfLargest(scores: Float32Array, from = 0, to = scores.length): number {
  let top = from;
  for (let at = from; at < to; at++) if ((scores[at] ?? 0) > (scores[top] ?? 0)) top = at;
  return top;
}
