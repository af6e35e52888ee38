import { oneLine } from "@x/protocol";

/** Rows in aligned columns, each on one line. */
export function table(rows: readonly (readonly string[])[], indent = ""): string {
  const cells = rows.map((row) => row.map((cell) => (/^[ █]+$/.test(cell) ? cell : oneLine(cell))));
  const widths: number[] = [];
  for (const row of cells)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ");
  return cells.map((row) => (indent + line(row)).trimEnd()).join("\n");
}
