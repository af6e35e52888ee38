import type { AnyNode } from "acorn";
import { keyOf, methodOf } from "./syntax.ts";

/** An expression whose value may have caused an error, and how it was used. */
export interface Suspect {
  node: AnyNode;
  fault: "missing" | "called" | "constructed" | "iterated" | "json";
}

/** Reads the wording of both QuickJS and V8, and finds the expressions among `nodes` that could have given it. */
export function suspectsOf(message: string, nodes: AnyNode[]): Suspect[] {
  const find = (fault: Suspect["fault"], pick: (node: AnyNode) => AnyNode | null | undefined | false): Suspect[] =>
    nodes.flatMap((each) => {
      const node = pick(each);
      return node && node.type !== "ArrayExpression" ? [{ node, fault }] : [];
    });

  const read =
    /cannot (?:read|set) property '(.*)' of (?:undefined|null)/.exec(message) ??
    /Cannot (?:read|set) properties of (?:undefined|null) \((?:reading|setting) '(.*)'\)/.exec(message);
  if (read?.[1] === "Symbol.iterator" || message.includes("not iterable")) return find("iterated", iterated);
  if (read) {
    const readers = find(
      "missing",
      (node) => node.type === "MemberExpression" && !node.optional && keyOf(node) === read[1] && node.object,
    );
    return readers.length > 0
      ? readers
      : find("missing", (node) => node.type === "MemberExpression" && node.computed && node.object);
  }
  if (/Cannot destructure|[cC]annot convert (undefined or null )?to object|cannot read property of/.test(message)) {
    return find("missing", (node) => {
      if (node.type === "VariableDeclarator") return node.id.type === "ObjectPattern" && node.init;
      if (node.type === "MemberExpression") return node.computed && node.object;
      return (
        node.type === "CallExpression" &&
        ["keys", "values", "entries"].includes(methodOf(node) ?? "") &&
        node.arguments[0]
      );
    });
  }
  if (message.endsWith("not a function")) {
    const method = /\.([\w$]+) is not a function$/.exec(message)?.[1];
    const isNamed = (node: AnyNode): boolean => !method || methodOf(node) === method;
    return [
      ...find("called", (node) => node.type === "CallExpression" && isNamed(node) && node.callee),
      // QuickJS words a missing constructor the same way.
      ...find("constructed", (node) => node.type === "NewExpression" && !method && node.callee),
    ];
  }
  if (message.startsWith("SyntaxError")) {
    return find("json", (node) => node.type === "CallExpression" && methodOf(node) === "parse" && node.arguments[0]);
  }
  return [];
}

function iterated(node: AnyNode): AnyNode | null | undefined {
  if (node.type === "ForOfStatement") return node.right;
  if (node.type === "SpreadElement") return node.argument;
  if (node.type === "VariableDeclarator" && node.id.type === "ArrayPattern") return node.init;
  const takesList =
    node.type === "NewExpression" || ["all", "allSettled", "fromEntries"].includes(methodOf(node) ?? "");
  return takesList && "arguments" in node ? node.arguments[0] : undefined;
}
