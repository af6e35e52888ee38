import { spend } from "./effort.ts";
import { patternCost } from "./pattern-cost.ts";

/** What Python, Go and Rust write differently, since their servers send their own patterns. */
const FOREIGN: Record<string, string> = {
  "\\A": "(?<![^])",
  "\\Z": "(?![^])",
  "\\z": "(?![^])",
  "(?P<": "(?<",
};

const POSIX_CLASSES: Record<string, string> = {
  "[:alnum:]": "A-Za-z0-9",
  "[:alpha:]": "A-Za-z",
  "[:ascii:]": "\\x00-\\x7f",
  "[:blank:]": " \\t",
  "[:cntrl:]": "\\x00-\\x1f\\x7f",
  "[:digit:]": "0-9",
  "[:graph:]": "!-~",
  "[:lower:]": "a-z",
  "[:print:]": " -~",
  "[:punct:]": "!-/:-@\\[-`{-~",
  "[:space:]": " \\t-\\r",
  "[:upper:]": "A-Z",
  "[:word:]": "A-Za-z0-9_",
  "[:xdigit:]": "0-9A-Fa-f",
};

const TOKEN = /\\[pP][A-Z]|\\.|\(\?P<|\(\?P=\w+\)|\[(?:\[:[a-z]+:\]|\\.|[^\]\\])*\]?/gs;

/**
 * A schema's pattern as a regular expression, or undefined if it is none. Unicode mode comes first, because `\p{L}`
 * needs it, with the needless escapes that it forbids, such as `\:`, spelt another way.
 */
export function toRegExp(pattern: string): RegExp | undefined {
  const [prefix = "", flags = ""] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  const source = pattern.slice(prefix.length).replace(TOKEN, respell);
  // Without Unicode mode, `\p{L}` would silently mean the text "p{L}".
  for (const mode of /\\[pP]\{/.test(source) ? ["u"] : ["u", ""]) {
    try {
      return new RegExp(source, flags + mode);
    } catch {
      // The other mode may accept it.
    }
  }
  return undefined;
}

function respell(token: string): string {
  if (token.startsWith("(?P=")) return `\\k<${token.slice(4, -1)}>`;
  if (!token.startsWith("[")) return FOREIGN[token] ?? respellEscape(token);
  // In a class such as `[\w-.]`, the dash stands for itself.
  return token.replace(/(?<!^)\[:[a-z]+:\]|\\[wdsWDS]-|\\[pP][A-Z]|\\./gs, (each) =>
    /^\\\w-$/.test(each) ? `${each.slice(0, 2)}\\x2d` : (POSIX_CLASSES[each] ?? respellEscape(each)),
  );
}

function respellEscape(token: string): string {
  if (token.length === 3) return `${token.slice(0, 2)}{${token.charAt(2)}}`;
  const isNeedless = /^\\[ !"#%&',:;<=>@_`~-]$/.test(token);
  return isNeedless ? `\\x${token.charCodeAt(1).toString(16)}` : token;
}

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
