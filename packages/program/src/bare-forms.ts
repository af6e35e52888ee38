import { applyEdits, type Draft } from "./rewrite.ts";
import { isObjectLiteral, readTokens, type Token } from "./tokens.ts";

/** Tokens after which a statement may be over. */
const ENDINGS = new Set([";", "}", ")", "]", "`", "name", "string", "num"]);

/** Makes a statement of an expression that the grammar refuses as one: a nameless function, or an object at the end. */
export function completeBareForm(draft: Draft): Draft | undefined {
  const { tokens, fault } = readTokens(draft.text);
  const [first] = tokens;
  if (fault || !first) return undefined;
  const [keyword, next] = tokens.slice(first.text === "async" ? 1 : 0);
  if (keyword?.label === "function" && next?.label === "(") {
    return applyEdits(draft, [{ start: first.start, text: "export default " }]);
  }

  const close = tokens.findLastIndex(({ label }) => label !== ";");
  const open = openingOf(tokens, close);
  const [before, start] = [tokens[open - 1], tokens[open]?.start];
  if (start === undefined || !isObjectLiteral(draft.text.slice(start))) return undefined;
  const isStatement =
    !before ||
    before.label === ";" ||
    (ENDINGS.has(before.label) && draft.text.slice(before.end, start).includes("\n"));
  return isStatement ? applyEdits(draft, [{ start, text: "return " }]) : undefined;
}

/** The index of the `{` that the token at `close` ends, or -1. */
function openingOf(tokens: Token[], close: number): number {
  let depth = 0;
  for (let index = close; index >= 0; index--) {
    const label = tokens[index]?.label;
    if (label === "}") depth++;
    if (label === "{" || label === "${") depth--;
    if (depth <= 0) return label === "{" && depth === 0 ? index : -1;
  }
  return -1;
}
