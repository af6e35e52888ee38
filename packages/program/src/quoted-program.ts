import { type AnyNode, parse, parseExpressionAt } from "acorn";
import { Refusal } from "./refusal.ts";
import { keyOf } from "./syntax.ts";
import { PARSER_OPTIONS, readTokens } from "./tokens.ts";

/** A program that was sent as a string, or inside the tool's arguments once more, would only return its own text. */
export function refuseQuotedProgram(code: string): void {
  const text = code.trim();
  if (!"{\"'`".includes(text[0] ?? " ") || !isProgram(quotedText(text))) return;
  const message = "This is a program in quotes, so none of it would run. Send the code itself, without quotes or JSON.";
  throw new Refusal(message, { text: code, mapping: [] }, code.indexOf(text));
}

function quotedText(text: string): string {
  let node: AnyNode | undefined;
  try {
    node = parseExpressionAt(text, 0, PARSER_OPTIONS);
  } catch {
    return "";
  }
  if (node.end < text.length) return "";
  if (node.type === "ObjectExpression") {
    const field = node.properties.find((property) => keyOf(property) === "code");
    node = field?.type === "Property" ? field.value : undefined;
  }
  if (node?.type === "TemplateLiteral" && node.expressions.length === 0) return node.quasis[0]?.value.cooked ?? "";
  return node?.type === "Literal" && typeof node.value === "string" ? node.value : "";
}

function isProgram(text: string): boolean {
  try {
    parse(text, PARSER_OPTIONS);
  } catch {
    return false;
  }
  const { tokens } = readTokens(text);
  return tokens.length > 1 && tokens.some((token) => ["return", "await", "tools"].includes(token.text));
}
