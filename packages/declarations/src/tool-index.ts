import type { ToolDefinition } from "@x/protocol";
import { bytesOfLine, IndexGroup } from "./index-group.ts";
import { signature } from "./signature.ts";
import { summary } from "./summary.ts";
import { compareText } from "./text.ts";

export const DEFAULT_INDEX_BYTES: number = 8 * 1024;

export interface ToolIndexOptions {
  /** A hard bound on UTF-8 bytes, which only built-in tools can pass. */
  maxBytes?: number;
  /** Tools that get a full line before any other, most important first. Unknown names are ignored. */
  pin?: readonly string[];
  /** For a caller that keeps signatures, so that they are not worked out again. */
  signatureOf?: (definition: ToolDefinition) => string;
}

/**
 * Every tool, for a model to read up front. Built-in tools come first and in full, then each group by name. Groups take
 * turns to give their cheapest tool a full line, and if even the names do not fit, the largest show only a count. The
 * same tools in any order give the same text.
 */
export function toolIndex(definitions: readonly ToolDefinition[], options: ToolIndexOptions = {}): string {
  const { maxBytes = DEFAULT_INDEX_BYTES, pin = [], signatureOf = signature } = options;
  if (typeof maxBytes !== "number" || !(maxBytes >= 0)) {
    throw new RangeError(`maxBytes must be a number of 0 or more, not ${String(maxBytes)}.`);
  }
  const lineOf = (tool: ToolDefinition): string => [signatureOf(tool), summary(tool)].filter(Boolean).join(" // ");

  const byName = new Map(definitions.toReversed().map((tool) => [tool.name, tool]));
  const sorted = [...byName.values()].sort((a, b) => compareText(a.name, b.name));
  const byGroup = Map.groupBy(sorted, (tool) => tool.group ?? "");
  const builtIn = (byGroup.get("") ?? []).map(lineOf);
  const groups = [...byGroup]
    .filter(([name]) => name !== "")
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, tools]) => new IndexGroup(name, tools, lineOf));

  // Each line is charged for its line break, and the last has none.
  const budget = builtIn.reduce((left, line) => left - bytesOfLine(line), maxBytes + 1);
  const pinned = [...new Set(pin)].flatMap((name) => byName.get(name) ?? []).filter((tool) => tool.group);
  return [...builtIn, ...layOut(groups, pinned, budget)].join("\n");
}

function layOut(groups: IndexGroup[], pinned: ToolDefinition[], budget: number): string[] {
  const byName = new Map(groups.map((group) => [group.name, group]));
  let left = groups.reduce((rest, group) => rest - group.bytes, budget);
  const upgradePinned = (): void => {
    for (const tool of pinned) left -= byName.get(tool.group as string)?.upgrade(tool, left) ?? 0;
  };

  if (left < 0) {
    for (const group of groups) left += group.hideNames();
    if (left < 0) return someGroups(groups, budget);
    upgradePinned();
    // Smallest first, so that those left as a count are the largest.
    for (const group of groups.toSorted((a, b) => a.nameBytes - b.nameBytes)) {
      if (group.nameBytes > left) break;
      left -= group.showNames();
    }
  } else upgradePinned();

  for (let turn = groups.filter((group) => group.showsNames); turn.length > 0; ) {
    turn = turn.filter((group) => {
      const cost = group.upgradeCheapest(left);
      left -= cost ?? 0;
      return cost !== undefined;
    });
  }
  return groups.flatMap((group) => group.lines());
}

/** For when not even a count for each group fits. */
function someGroups(groups: IndexGroup[], budget: number): string[] {
  const notice = (rest: IndexGroup[]): string =>
    `… ${rest.reduce((total, group) => total + group.size, 0)} tools in ${rest.length} more groups: use catalog.search`;
  let left = budget - bytesOfLine(notice(groups));
  if (left < 0) return [];
  const shown = groups.findIndex((group) => {
    left -= group.bytes;
    return left < 0;
  });
  return [...groups.slice(0, shown).flatMap((group) => group.lines()), notice(groups.slice(shown))];
}
