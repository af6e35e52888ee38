/** One-based. Columns count UTF-16 code units. */
export interface Position {
  line: number;
  column: number;
}

/** From this place in rewritten text on, characters come from that place in the text before. */
export type Anchor = [line: number, column: number, originalLine: number, originalColumn: number];

/** The anchors of each rewrite, last rewrite first. Journals store it, so its meaning must never change. */
export type Mapping = Anchor[][];

/** Where a position in prepared source lies in the text that was sent. */
export function originalPosition(mapping: Mapping | undefined, position: Position): Position {
  let { line, column } = position;
  for (const anchors of mapping ?? []) {
    const anchor =
      anchors[lastIndexWhere(anchors, (each) => each[0] < line || (each[0] === line && each[1] <= column))];
    if (anchor) ({ line, column } = follow(anchor, { line, column }));
  }
  return { line, column };
}

export function follow(anchor: Anchor, { line, column }: Position): Position {
  return { line: anchor[2] + line - anchor[0], column: line === anchor[0] ? anchor[3] + column - anchor[1] : column };
}

/** Converts between offsets and positions. A line ends at LF, CRLF or CR. */
export class Lines {
  readonly #text: string;
  readonly #starts = [0];

  constructor(text: string) {
    this.#text = text;
    for (const { index, 0: ending } of text.matchAll(/\r\n?|\n/g)) this.#starts.push(index + ending.length);
  }

  get count(): number {
    return this.#starts.length;
  }

  /** Without its ending. */
  text(line: number): string {
    return this.#text.slice(this.offset({ line, column: 1 }), this.#starts[line]).replace(/\r?\n?$/, "");
  }

  offset({ line, column }: Position): number {
    return (this.#starts[line - 1] ?? this.#text.length) + column - 1;
  }

  position(offset: number): Position {
    const index = lastIndexWhere(this.#starts, (start) => start <= offset);
    return { line: index + 1, column: offset - (this.#starts[index] ?? 0) + 1 };
  }
}

/** A binary search, for a test that holds up to some item and not after it. */
function lastIndexWhere<T>(items: readonly T[], test: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
