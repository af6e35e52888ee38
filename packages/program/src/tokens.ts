import { type Options, parseExpressionAt, tokenizer } from "acorn";

/** The body of a sloppy async function. Imports and exports parse too, so that they can be rewritten or explained. */
export const PARSER_OPTIONS: Options = {
  ecmaVersion: 2025,
  sourceType: "script",
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
  allowImportExportEverywhere: true,
  allowSuperOutsideMethod: false,
};

export interface Token {
  /** The kind, such as `name`, `string` or `template`. For punctuation and keywords it is mostly their text. */
  label: string;
  text: string;
  start: number;
  end: number;
}

/** The tokens up to the first that is malformed, and what was wrong with it. It reads TypeScript too. */
export function readTokens(text: string): { tokens: Token[]; fault?: string } {
  const tokens: Token[] = [];
  try {
    for (const { type, start, end } of tokenizer(text, PARSER_OPTIONS)) {
      tokens.push({ label: type.label, text: text.slice(start, end), start, end });
    }
    return { tokens };
  } catch (error) {
    return { tokens, fault: (error as Error).message };
  }
}

/** Whether the text starts with an object such as `{ total, count }`, which as a statement would be a block. */
export function isObjectLiteral(text: string): boolean {
  try {
    const node = parseExpressionAt(text, 0, PARSER_OPTIONS);
    return node.type === "ObjectExpression" && node.properties.length > 0;
  } catch {
    return false;
  }
}
