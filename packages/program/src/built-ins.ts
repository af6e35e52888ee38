import type { MemberExpression } from "acorn";
import { chainOf } from "./foreign-calls.ts";
import type { Tree } from "./tree.ts";

/** What Node has on the globals that it shares with QuickJS, and QuickJS does not. */
export const MISSING_BUILT_INS: ReadonlySet<string> = new Set([
  ...["Intl.Segmenter", "Intl.Locale", "Intl.DurationFormat", "Intl.supportedValuesOf"],
  ...["JSON.rawJSON", "JSON.isRawJSON"],
]);

function globalPath(tree: Tree, node: MemberExpression): string[] {
  const { root, names = [] } = chainOf(node) ?? {};
  return root && names.length === 2 && tree.isGlobal(root, names[0] as string) ? names : [];
}

export function isMissingBuiltIn(tree: Tree, node: MemberExpression): boolean {
  return MISSING_BUILT_INS.has(globalPath(tree, node).join("."));
}

/** Whether this is a function such as `JSON.stringify`, which is there and so cannot be what was not a function. */
export function isBuiltIn(tree: Tree, node: MemberExpression): boolean {
  const [owner = "", key = ""] = globalPath(tree, node);
  if (!/^[A-Z]/.test(owner)) return false;
  const value: unknown = Object.getOwnPropertyDescriptor(globalThis, owner)?.value;
  return typeof Object.getOwnPropertyDescriptor(Object(value), key)?.value === "function";
}
