import type { AST } from "@eslint-community/regexpp";
import { loadRegexpp } from "../lazy.cjs";

const MAX_DELIMITER_DISTANCE = 2;

/** An upper bound on the steps that a backtracking engine takes to search a text of a given length. */
export function patternCost(regExp: RegExp): (length: number) => number {
  const { pattern } = loadRegexpp().parseRegExpLiteral(regExp);
  const isAnchored =
    !regExp.multiline &&
    pattern.alternatives.every(({ elements: [first] }) => first?.type === "Assertion" && first.kind === "start");

  // Lengths are rounded up to a power of two, so that each bound is worked out once.
  const bounds: number[] = [];
  return (length) => {
    const bits = 32 - Math.clz32(length);
    bounds[bits] ??= boundOf(pattern, 2 ** bits, regExp.flags).steps * (isAnchored ? 1 : 2 ** bits);
    return bounds[bits];
  };
}

interface Bound {
  /** How many times the node can succeed from one position, each of which tries all that follows it. */
  ways: number;
  /** The steps to try all of them. */
  steps: number;
}

function boundOf(node: AST.Node, length: number, flags: string): Bound {
  if (node.type === "Backreference") return { ways: 1, steps: length };
  if (node.type === "Alternative") {
    const total = { ways: 1, steps: 1 };
    for (const [index, element] of node.elements.entries()) {
      const { ways, steps } = boundOf(element, length, flags);
      total.steps += total.ways * (steps + ways * MAX_DELIMITER_DISTANCE);
      if (!endsAtDelimiter(node.elements, index, flags)) total.ways *= ways;
    }
    return total;
  }
  if (node.type === "Quantifier") {
    const body = boundOf(node.element, length, flags);
    const most = Math.min(node.max, node.min + length);
    const paths = body.ways ** most;
    return { ways: (most - node.min + 1) * paths, steps: (most + 1) * paths * body.steps };
  }
  if (!("alternatives" in node)) return { ways: 1, steps: 1 };
  // Matching backwards, or under other flags, breaks the reasoning about delimiters.
  if ((node.type === "Assertion" && node.kind === "lookbehind") || (node.type === "Group" && node.modifiers)) {
    return { ways: 1, steps: Number.POSITIVE_INFINITY };
  }

  const total = { ways: 0, steps: 0 };
  for (const { ways, steps } of node.alternatives.map((alternative) => boundOf(alternative, length, flags))) {
    total.ways += ways;
    total.steps += steps;
  }
  // The engine never backtracks into a lookahead.
  return node.type === "Assertion" ? { ways: 1, steps: total.steps } : total;
}

/**
 * A run such as `[a-z]+` before a character that it cannot hold, such as a dot, has only one useful length. That stays
 * so with single characters between them, if they cannot be the delimiter either.
 */
function endsAtDelimiter(elements: AST.Element[], index: number, flags: string): boolean {
  const run = elements[index];
  if (run?.type !== "Quantifier" || !isCharacterClass(run.element)) return false;
  const following = elements.slice(index + 1, index + 1 + MAX_DELIMITER_DISTANCE);
  const distance = following.findIndex((element) => !isCharacterClass(element));
  const delimiter = following[distance];
  if (delimiter?.type !== "Character") return false;
  const classes = [run.element, ...following.slice(0, distance)];
  return classes.every(({ raw }) => !new RegExp(raw, flags).test(String.fromCodePoint(delimiter.value)));
}

function isCharacterClass({ type }: AST.Element): boolean {
  return type === "CharacterClass" || type === "CharacterSet";
}
