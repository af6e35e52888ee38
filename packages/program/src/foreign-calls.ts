import type { AnyNode, CallExpression } from "acorn";
import { keyOf } from "./syntax.ts";

/** How hosts join a group's name to a tool's. */
export const JOINTS = ["__", "_", ".", "-"];

/** The variable that a chain such as `mcp.github.get_me` starts from, and all the names in it. */
export function chainOf(node: AnyNode): { root: AnyNode; names: string[] } | undefined {
  if (node.type === "Identifier") return { root: node, names: [node.name] };
  const key = keyOf(node);
  const chain = node.type === "MemberExpression" && key !== undefined ? chainOf(node.object) : undefined;
  return chain && { root: chain.root, names: [...chain.names, key as string] };
}

/** The tool that a call in another system's style means: `functions.a()`, `github.a()` or `callTool("a")`. */
export function toolMeant(
  call: CallExpression,
  names: readonly string[],
  hasTool: (name: string) => boolean,
): string | undefined {
  const [first] = call.arguments;
  const joined = [names, names.slice(1), names.slice(-1)]
    .filter(({ length }) => length > 0)
    .flatMap((parts) => JOINTS.map((joint) => parts.join(joint)));
  const isDispatch = /call|invoke|run|exec|tool/i.test(names.at(-1) ?? "");
  const named = isDispatch && first?.type === "Literal" && typeof first.value === "string" ? [first.value] : [];
  return [...joined, ...named].find(hasTool);
}
