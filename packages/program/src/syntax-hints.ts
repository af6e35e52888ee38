import { printable } from "./code-frame.ts";
import { Refusal } from "./refusal.ts";
import type { Draft } from "./rewrite.ts";
import type { SyntaxFault } from "./strip-types.ts";
import { readTokens, type Token } from "./tokens.ts";
import { bracketAdvice, dottedName } from "./tool-names.ts";

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "${": "}" };
const PASS_AS_INPUT = "Long text is safest passed through `input`.";
const STRAY_BACKSLASH =
  "This backslash is outside any string. Send real line breaks and quotes, without escaping the code twice.";
const HTML_ENTITIES = new Set(["amp", "lt", "gt", "quot"]);
const PYTHON_WORDS = new Set(["def", "elif", "lambda", "except", "and", "or", "not"]);

/** What the tokens around a syntax error say of it. */
interface Scene {
  message: string;
  /** The token at the error, absent at the end of the text or when it is malformed. */
  token: Token | undefined;
  character: string;
  tokens: Token[];
  before: Token[];
  /** The innermost bracket that is open at the error. */
  open: Token | undefined;
  text: string;
  offset: number;
}

export function syntaxRefusal(fault: SyntaxFault, draft: Draft, toolNames: () => readonly string[]): Refusal {
  const text = draft.text.trimEnd();
  const offset = Math.min(fault.offset, text.length);
  const { tokens } = readTokens(text);

  for (const { text: word, end } of tokens) {
    if (word !== "tools" || text[end] !== "." || end > offset || offset - end > 200) continue;
    const name = dottedName(text, end + 1, toolNames());
    if (name) return new Refusal(bracketAdvice(name), draft, end + 1);
  }

  // The parsers append their own position, which is not always the one in the sent text.
  const message = printable(fault.message.replace(/ \(\d+:\d+\)$/, "")).slice(0, 200);
  const before = tokens.filter(({ end }) => end <= offset);
  const token = tokens.find(({ start, end }) => start <= offset && offset < end);
  const scene = {
    message,
    token,
    character: text[offset] ?? "",
    tokens,
    before,
    open: openBracket(before),
    text,
    offset,
  };
  const unclosed = scene.character === "" ? scene.open : undefined;
  if (unclosed) {
    const advice = `This \`${unclosed.text}\` is never closed. Add the missing \`${CLOSERS[unclosed.text]}\`, or resend the program if it was cut off.`;
    return new Refusal(`Unexpected end of the program. ${advice}`, draft, unclosed.start);
  }
  return new Refusal(`${message}. ${hintFor(scene)}`, draft, offset);
}

function openBracket(tokens: Token[]): Token | undefined {
  const open: Token[] = [];
  for (const token of tokens) {
    if (Object.hasOwn(CLOSERS, token.label)) open.push(token);
    else if (token.label === CLOSERS[open.at(-1)?.label ?? ""]) open.pop();
  }
  return open.at(-1);
}

function hintFor({ message, token, character, tokens, before, open, text, offset }: Scene): string {
  const previous = before.at(-1);
  const lineStart = text.slice(0, offset).lastIndexOf("\n");
  const line = before.filter(({ start }) => start > lineStart);
  if (message.includes("'await'") || previous?.text === "await") {
    return "`await` works at the top level and in `async` functions. Mark this function `async`, or use a `for...of` loop.";
  }
  if (message.includes("already been declared")) return "Rename one of the two, or assign without `const` or `let`.";
  if (message.startsWith("Unterminated string")) {
    return `A quoted string ends on its line: write \\n for a line break, and escape quotes inside it. ${PASS_AS_INPUT}`;
  }
  if (message.startsWith("Unterminated template"))
    return `Close it, and write \\\` for a backtick inside it. ${PASS_AS_INPUT}`;
  if (message.includes("regular expression"))
    return "Inside `/.../`, write `\\/` for a slash and escape literal brackets. A path needs quotes.";
  if (message.startsWith("Expecting Unicode")) return STRAY_BACKSLASH;
  if (message.includes("escape") || message.startsWith("Octal")) return "Write `\\\\` for a backslash.";
  if (message.includes("import.meta")) return "A program is not a module. Leave this out.";
  const isDoubled = open?.label === "{" && text.startsWith("${{", open.start - 2);
  if (open?.label === "${" || isDoubled) {
    return `In a template literal, \`\${\` starts JavaScript. Write \`\\\${\` to keep it as text. ${PASS_AS_INPUT}`;
  }
  if (tokens.some(({ start, text: word }) => HTML_ENTITIES.has(word) && text.startsWith(`&${word};`, start - 1))) {
    return "The code is escaped as HTML. Write `&`, `<` and `>` as they are.";
  }
  if (text.trimStart().startsWith("<")) return "Send only the code, without tags around it.";
  if ("“”‘’".includes(character) && character !== "") return "Use straight quotes.";
  if (character === "#" || text[offset - 1] === "#") return "Comments start with `//`.";
  if (character === "@") return "Decorators are not supported.";
  if (character === "") return "The program ends too early. Resend it if it was cut off.";
  if (previous?.end === offset && previous.label === "`")
    return `Write \\\` for a backtick inside a template literal. ${PASS_AS_INPUT}`;
  if (previous?.end === offset && previous.label === "string" && token?.label !== ":") {
    return `The string ended at the quote before this. Escape that quote with a backslash. ${PASS_AS_INPUT}`;
  }
  if (
    [token, previous, line[0]].some((each) => PYTHON_WORDS.has(each?.text ?? "")) ||
    (line[0]?.text === "for" && line.length === 1)
  ) {
    return "Write the program in JavaScript or TypeScript, not Python.";
  }
  if (")]}".includes(character)) {
    if (!open) return `Nothing is open for this \`${character}\` to close.`;
    if (CLOSERS[open.label] !== character)
      return `Close the open \`${open.text}\` with \`${CLOSERS[open.label]}\` first.`;
  }
  if (character === ":" && open?.label === "(") return "A tool takes one object: `tools.name({ field: value })`.";
  if (character === ":" && open?.label === "{")
    return "To give an object as a result, write `return { ... }`, or `({ ... })` after `=>`.";
  if (message.startsWith("Shorthand property")) return "Write `field: value` in an object, not `field = value`.";
  if (character === "-" && open?.label === "{") return "Put a key that holds `-` in quotes.";
  if (message.includes("cannot be mixed")) return "Put parentheses around one side.";
  if (open && character === ";") return `Close the open \`${open.text}\` with \`${CLOSERS[open.label]}\` first.`;
  if (!open && previous?.label === "name" && line.every(({ label }) => label === "name"))
    return "Send only code. Prose belongs in `//` comments.";
  return "Look for a missing comma, bracket or quote just before the caret.";
}
