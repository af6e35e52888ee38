import type { AST } from "@eslint-community/regexpp";
import { loadRegexpp } from "../lazy.cjs";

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
    bounds[bits] ??= boundOf(pattern, 2 ** bits).steps * (isAnchored ? 1 : 2 ** bits);
    return bounds[bits];
  };
}

interface Bound {
  /** How many times the node can succeed from one position, each of which tries all that follows it. */
  ways: number;
  /** The steps to try all of them. */
  steps: number;
}

function boundOf(node: AST.Node, length: number): Bound {
  if (node.type === "Backreference") return { ways: 1, steps: length };
  if (node.type === "Alternative") {
    const total = { ways: 1, steps: 1 };
    for (const { ways, steps } of node.elements.map((element) => boundOf(element, length))) {
      total.steps += total.ways * steps;
      total.ways *= ways;
    }
    return total;
  }
  if (node.type === "Quantifier") {
    const body = boundOf(node.element, length);
    const most = Math.min(node.max, node.min + length);
    const paths = body.ways ** most;
    return { ways: (most - node.min + 1) * paths, steps: (most + 1) * paths * body.steps };
  }
  if (!("alternatives" in node)) return { ways: 1, steps: 1 };

  const total = { ways: 0, steps: 0 };
  for (const { ways, steps } of node.alternatives.map((alternative) => boundOf(alternative, length))) {
    total.ways += ways;
    total.steps += steps;
  }
  // The engine never backtracks into a lookaround.
  return node.type === "Assertion" ? { ways: 1, steps: total.steps } : total;
}
