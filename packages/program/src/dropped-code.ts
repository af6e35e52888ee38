import type { AnyNode } from "acorn";
import { Refusal } from "./refusal.ts";
import { type Draft, offsetBefore } from "./rewrite.ts";
import { readTokens } from "./tokens.ts";
import type { Tree } from "./tree.ts";

/** The stripper takes a few things for types that are not. Running the rest would be running another program. */
export function refuseDroppedCode(tree: Tree, typed: Draft): void {
  if (typed.text.includes("namespace")) refuseNamespaces(typed);

  const typedOffset = offsetBefore(tree.draft, typed);
  for (const { end } of tree.nodes.flatMap(listItems)) {
    const after = typedOffset(end - 1) + 1;
    if (typed.text[after] !== ":") continue;
    throw new Refusal("Unexpected `:`. Names and values go in an object: `{ name: value }`.", typed, after);
  }
}

/** Where `name: "x"` would lose its value, as if that were a type. */
function listItems(node: AnyNode): AnyNode[] {
  const items = node.type === "ArrayExpression" ? node.elements : "arguments" in node ? node.arguments : [];
  return items.filter((item) => item !== null).filter(({ type }) => type === "Identifier" || type === "Literal");
}

function refuseNamespaces(typed: Draft): void {
  const { tokens } = readTokens(typed.text);
  for (const [index, { text, start, end }] of tokens.entries()) {
    const [name, next] = [tokens[index + 1], tokens[index + 2]];
    if (text !== "namespace" || tokens[index - 1]?.text === "declare" || name?.label !== "name") continue;
    if ((next?.label === "{" || next?.label === ".") && !typed.text.slice(end, name.start).includes("\n")) {
      throw new Refusal("Namespaces are not supported. Use a plain object.", typed, start);
    }
  }
}
