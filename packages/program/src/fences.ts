import { parse } from "acorn";
import { printable } from "./code-frame.ts";
import { Lines } from "./position.ts";
import { Refusal } from "./refusal.ts";
import { blank, type Draft } from "./rewrite.ts";
import { PARSER_OPTIONS, readTokens } from "./tokens.ts";

const LANGUAGES = new Set(["js", "javascript", "mjs", "cjs", "jsx", "node", "nodejs", "ts", "typescript", "tsx"]);
const OPENING = /^\s*(`{3,}|~{3,})[ \t]*([\w+#-]*)/;

interface Block {
  /** Offsets of the opening fence, of the content, and of the end of the closing fence. */
  fence: number;
  start: number;
  end: number;
  after: number;
  language: string;
}

/** Blanks everything but the program's Markdown block, if it came in one. Positions stay as they were. */
export function removeFences(draft: Draft): Draft {
  const { text } = draft;
  if (!text.includes("```") && !text.includes("~~~")) return withoutLanguageLine(draft);
  const blocks = findBlocks(text);
  const first = blocks[0];
  if (!first || isInsideCode(text, first.fence)) return draft;

  const filled = blocks.filter(({ start, end }) => text.slice(start, end).trim() !== "");
  // A closing fence whose opening was in the prompt.
  if (filled.length === 0) return { ...draft, text: text.slice(0, first.fence) };
  const block = chooseBlock(filled, draft);
  for (const outside of [text.slice(0, first.fence), text.slice(blocks.at(-1)?.after)]) {
    if (isCode(outside)) {
      throw new Refusal(
        "There is code outside the Markdown fence. Send one program, without fences.",
        draft,
        block.fence,
      );
    }
  }
  return { ...draft, text: blank(text.slice(0, block.start)) + text.slice(block.start, block.end) };
}

/** A host that strips the backticks itself can leave the language behind. */
function withoutLanguageLine(draft: Draft): Draft {
  const [line = "", word = ""] = /^\s*(\w+)[ \t\r]*\n/.exec(draft.text) ?? [];
  const rest = draft.text.slice(line.length);
  return LANGUAGES.has(word) && rest.trim() !== "" ? { ...draft, text: blank(line) + rest } : draft;
}

function findBlocks(text: string): Block[] {
  const lines = new Lines(text);
  const blocks: Block[] = [];
  let open: { block: Block; marker: string } | undefined;
  for (let line = 1; line <= lines.count; line++) {
    const content = lines.text(line).trimEnd();
    const offset = lines.offset({ line, column: 1 });
    const lineEnd = offset + content.length;
    if (!open) {
      const [opening, marker = "", word = ""] = OPENING.exec(content) ?? [];
      if (opening === undefined) continue;
      const fence = offset + opening.indexOf(marker);
      const block = { fence, start: lineEnd, end: text.length, after: text.length, language: word.toLowerCase() };
      if (content.length > opening.length && content.endsWith(marker)) {
        // The whole block is on one line, so its first word may be code.
        if (!LANGUAGES.has(block.language)) block.language = "";
        block.start = block.language === "" ? fence + marker.length : offset + opening.length;
      }
      blocks.push(block);
      open = { block, marker };
    }
    if (content.endsWith(open.marker) && lineEnd - open.marker.length >= open.block.start) {
      // A closing fence may be longer than its opening, or follow the last line of code.
      const alone = [...content.trim()].every((character) => character === content.at(-1));
      Object.assign(open.block, { end: alone ? offset : lineEnd - open.marker.length, after: lineEnd });
      open = undefined;
    }
  }
  return blocks;
}

/** A fence in a template literal or a comment is the program's own text, and what it holds must never run. */
function isInsideCode(text: string, fence: number): boolean {
  const { fault = "" } = readTokens(`${text.slice(0, fence)} `);
  return (
    fault.startsWith("Unterminated template") ||
    (fault.startsWith("Unterminated comment") && text.includes("*/", fence))
  );
}

function chooseBlock(blocks: Block[], draft: Draft): Block {
  const named = blocks.filter(({ language }) => LANGUAGES.has(language));
  const [block, second] = named.length > 0 ? named : blocks.filter(({ language }) => language === "");
  if (second) throw new Refusal("The text has several code blocks. Send one program.", draft, second.fence);
  if (block) return block;
  const { language, fence } = blocks[0] as Block;
  const message = `The code block is marked ${printable(language.slice(0, 30))}. Write the program in JavaScript or TypeScript.`;
  throw new Refusal(message, draft, fence);
}

/** Prose such as "Done" parses too, but it does nothing. */
function isCode(text: string): boolean {
  try {
    const { body } = parse(text, PARSER_OPTIONS);
    return body.some((statement) =>
      statement.type === "ExpressionStatement"
        ? ["AwaitExpression", "CallExpression", "AssignmentExpression"].includes(statement.expression.type)
        : statement.type !== "LabeledStatement",
    );
  } catch {
    return false;
  }
}
