import { type Program, parse } from "acorn";
import { completeBareForm } from "./bare-forms.ts";
import { refuseDroppedCode } from "./dropped-code.ts";
import { removeFences } from "./fences.ts";
import { TOO_DEEP } from "./nesting.ts";
import { Refusal } from "./refusal.ts";
import { type Draft, offsetBefore } from "./rewrite.ts";
import { type SyntaxFault, stripTypes } from "./strip-types.ts";
import { syntaxRefusal } from "./syntax-hints.ts";
import { PARSER_OPTIONS } from "./tokens.ts";
import { Tree } from "./tree.ts";

export interface Parsed {
  /** Of plain JavaScript. */
  tree: Tree;
  /** The program while it still had its types. */
  typed: Draft;
}

/** Throws a `Refusal` for text that is neither JavaScript nor TypeScript. */
export function parseProgram(code: string, toolNames: () => readonly string[]): Parsed {
  const draft = removeFences({ text: normalize(code), mapping: [] });
  const parsed = parseEither(draft);
  if ("tree" in parsed) return parsed;
  const completed = completeBareForm(draft);
  const second = completed && parseEither(completed);
  if (!second) throw syntaxRefusal(parsed, draft, toolNames);
  if ("tree" in second) return second;
  const offset = offsetBefore(completed, draft)(second.offset);
  throw syntaxRefusal(offset > parsed.offset ? { ...second, offset } : parsed, draft, toolNames);
}

function parseEither(typed: Draft): Parsed | SyntaxFault {
  const plain = parseJavaScript(typed);
  if (plain instanceof Tree && !mayHaveTypeArguments(plain)) return { tree: plain, typed };

  const stripped = stripTypes(typed);
  const tree = "text" in stripped ? parseJavaScript(stripped) : stripped;
  if (tree instanceof Tree) {
    refuseDroppedCode(tree, typed);
    return { tree, typed };
  }
  if (plain instanceof Tree) return { tree: plain, typed };

  // The parser that read further understood the program's language. A malformed token is malformed in both.
  const offset = "text" in stripped ? offsetBefore(stripped, typed)(tree.offset) : tree.offset;
  const isMalformed = /^(Unterminated|Unexpected character|Expecting Unicode)/.test(plain.message);
  return offset > plain.offset && !isMalformed ? { message: tree.message, offset } : plain;
}

/** Engines disagree on whether a lone CR ends a line, and a function body cannot start with `#!`. */
function normalize(code: string): string {
  const text = code.includes("\r") ? code.replace(/\r(?!\n)/g, "\n") : code;
  return text.startsWith("#!") ? `//${text.slice(2)}` : text;
}

function parseJavaScript(draft: Draft): Tree | SyntaxFault {
  let root: Program;
  try {
    root = parse(draft.text, PARSER_OPTIONS);
  } catch (error) {
    const { message, pos = 0 } = error as Error & { pos?: number };
    if (error instanceof RangeError || message.startsWith("Not enough stack")) throw new Refusal(TOO_DEEP);
    return { message, offset: pos };
  }
  return new Tree(root, draft);
}

/** `new Set<string>(ids)` is valid JavaScript too: two comparisons, which nobody means. */
function mayHaveTypeArguments(tree: Tree): boolean {
  const { text } = tree.draft;
  if (!text.includes(">(")) return false;
  const binaries = tree.nodes.filter((node) => node.type === "BinaryExpression");
  return (
    binaries.some(({ operator, left }) => operator === "<" && text[left.end] === "<") &&
    binaries.some(
      ({ operator, left, right }) => operator[0] === ">" && text.slice(left.end, right.start + 1).includes(">("),
    )
  );
}
