export type Cell = string | number;

/** Prints a Markdown table, with numbers to three significant digits. */
export function printTable(header: readonly string[], rows: readonly (readonly Cell[])[]): void {
  for (const row of [header, header.map(() => "---"), ...rows]) console.log(`| ${row.map(format).join(" | ")} |`);
  console.log();
}

/** The two cells for a ratio and the target that it must reach. */
export function ratioCells(ratio: number, target?: number): Cell[] {
  if (target === undefined) return [`${format(ratio)}x`, ""];
  return [`${format(ratio)}x`, `${target}x${ratio >= target ? "" : " (missed)"}`];
}

/** The cell for a target that a figure must not pass. */
export function atMost(figure: number, target: number | undefined, unit = ""): Cell {
  return target === undefined ? "" : `at most ${target}${unit}${figure <= target ? "" : " (missed)"}`;
}

function format(cell: Cell): string {
  return typeof cell === "number" ? cell.toLocaleString("en-US", { maximumSignificantDigits: 3 }) : cell;
}
