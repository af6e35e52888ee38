/** Insertions, deletions, replacements and swaps of neighbours. Anything over `max` is reported as `max + 1`. */
export function editDistance(a: string, b: string, max: number): number {
  if (Math.abs(a.length - b.length) > max) return max + 1;
  let twoBack: number[] = [];
  let previous = [0];
  while (previous.length <= b.length) previous.push(previous.length);
  for (let row = 1; row <= a.length; row++) {
    const current = [row];
    for (let column = 1; column <= b.length; column++) {
      const isSwap = row > 1 && column > 1 && a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      current[column] = Math.min(
        (previous[column] as number) + 1,
        (current[column - 1] as number) + 1,
        (previous[column - 1] as number) + Number(a[row - 1] !== b[column - 1]),
        isSwap ? (twoBack[column - 2] as number) + 1 : max + 1,
      );
    }
    if (Math.min(...current) > max) return max + 1;
    [twoBack, previous] = [previous, current];
  }
  return Math.min(previous[b.length] as number, max + 1);
}
