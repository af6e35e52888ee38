import { Lines } from "./position.ts";

const WIDTH = 100;

/** The line before, the line itself, and a caret under the column. Empty when the code has no such line. */
export function codeFrame(code: string, line: number, column = 1): string {
  const lines = new Lines(code);
  if (!Number.isInteger(line) || line < 1 || line > lines.count) return "";
  const text = lines.text(line);
  const index = Math.min(Math.max(Math.trunc(column) || 1, 1) - 1, text.length);
  const from = Math.max(0, Math.min(index - WIDTH / 2, text.length - WIDTH));
  const row = (label: number | "", content: string): string =>
    `${label === line ? ">" : " "} ${String(label).padStart(String(line).length)} | ${content}`.trimEnd();

  const rows = [row(line, excerpt(text, from)), row("", `${" ".repeat(index - from + (from > 0 ? 1 : 0))}^`)];
  const before = line > 1 ? excerpt(lines.text(line - 1), 0) : "";
  if (before.trim() !== "") rows.unshift(row(line - 1, before));
  return rows.join("\n");
}

function excerpt(text: string, from: number): string {
  return `${from > 0 ? "…" : ""}${printable(text.slice(from, from + WIDTH))}${text.length > from + WIDTH ? "…" : ""}`;
}

/** Text of the same length that cannot move a terminal's cursor or reorder what is around it. */
export function printable(text: string): string {
  return text.toWellFormed().replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (found) => " ".repeat(found.length));
}
