import type { AnyNode, ExpressionStatement } from "acorn";
import { originOf } from "./origin.ts";
import type { Edit } from "./rewrite.ts";
import { isFunction, methodOf } from "./syntax.ts";
import { isObjectLiteral } from "./tokens.ts";
import { isToolCall } from "./tool-names.ts";
import type { Tree } from "./tree.ts";

/** Called for their effect. What they return would only pass for a result. */
const EFFECT_METHODS = new Set(["push", "unshift", "set", "add", "forEach", "log", "info", "warn", "error"]);
const EFFECT_FUNCTIONS = ["emit", "setTimeout", "setInterval"];

/** Functions are hoisted, so those that follow a statement do not make it any less the last. */
function lastStatement(statements: readonly AnyNode[]): AnyNode | undefined {
  return statements.findLast(({ type }) => type !== "FunctionDeclaration" && type !== "EmptyStatement");
}

export function lastExpression(statements: readonly AnyNode[]): ExpressionStatement | undefined {
  const last = lastStatement(statements);
  return last?.type === "ExpressionStatement" ? last : undefined;
}

/** The edits that return the last expression of a list of statements, as a console would show it. */
export function returnValueOf(tree: Tree, statements: readonly AnyNode[], nested = false): Edit[] {
  const last = lastStatement(statements);
  const within = (node: AnyNode | null | undefined): Edit[] => (node ? returnValueOf(tree, [node], true) : []);
  switch (last?.type) {
    case "ExpressionStatement":
      return returnExpression(tree, last, nested);
    case "IfStatement":
      return [...within(last.consequent), ...within(last.alternate)];
    case "TryStatement":
      return [last.block, last.handler?.body].flatMap((block) => returnValueOf(tree, block?.body ?? [], true));
    case "BlockStatement":
      if (!nested && isObjectLiteral(tree.text(last)))
        return [
          { start: last.start, text: ";return " },
          { start: last.end, text: ";" },
        ];
      return returnValueOf(tree, last.body, true);
    default:
      return [];
  }
}

function returnExpression(tree: Tree, statement: ExpressionStatement, nested: boolean): Edit[] {
  const { start, expression, directive } = statement;
  const inner = expression.type === "AwaitExpression" ? expression.argument : expression;
  if (directive === "use strict" || isFunction(inner)) return [];
  if (inner.type === "AssignmentExpression" || inner.type === "UpdateExpression") return [];
  if (inner.type === "UnaryExpression" && inner.operator === "delete") return [];
  // Inside `try`, returning a promise without awaiting it would skip the `catch`.
  const keyword =
    nested && ["CallExpression", "UnaryExpression"].includes(expression.type) ? "return await " : "return ";
  if (inner.type === "UnaryExpression" && inner.operator === "void" && inner.start === start) {
    // The parenthesis keeps a line break after `void` from ending the `return`.
    return [
      { start, end: start + "void".length, text: `${keyword}(` },
      { start: inner.end, text: ")" },
    ];
  }
  if (inner.type === "CallExpression") {
    if (EFFECT_METHODS.has(methodOf(inner) ?? "") && !isToolCall(tree, inner)) return [];
    if (EFFECT_FUNCTIONS.some((name) => tree.isGlobal(inner.callee, name))) return [];
    // The program did not ask to return these promises, so it must not fail for that after making its calls.
    if (
      methodOf(inner) === "map" &&
      inner === expression &&
      inner.start === start &&
      originOf(tree, inner) === "promises"
    ) {
      return [
        { start, text: `${keyword}Promise.all(` },
        { start: inner.end, text: ")" },
      ];
    }
    // A call that ends one branch is a step of the work, not its result.
    if (nested && isToolCall(tree, inner)) return [];
  }
  return [{ start, text: keyword }];
}
