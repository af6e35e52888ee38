import { spend } from "./effort.ts";
import { patternCost } from "./pattern-cost.ts";
import { toRegExp } from "./pattern-syntax.ts";

export interface Pattern {
  test(text: string): boolean;
  /** ajv tells patterns apart by this. */
  toString(): string;
}

/** A pattern that declares the worst that each match could cost before it starts, so that a dear one is timed. */
export function meteredPattern(pattern: string): Pattern {
  const regExp = toRegExp(pattern) as RegExp;
  const costOf = patternCost(regExp);
  return {
    test(text) {
      spend(costOf(text.length));
      return regExp.test(text);
    },
    toString: () => regExp.toString(),
  };
}
