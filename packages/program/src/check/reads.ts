import type TS from "typescript";
import { promiseAdvice, replyAdvice } from "../globals.ts";
import { nearest } from "../nearest.ts";
import { listed, quote } from "../syntax.ts";
import type { Finding, Subject } from "./subject.ts";

/** A field that is read from a promise, from a reply in place of its payload, or from a payload that has none such. */
export function readFindings(subject: Subject, node: TS.Node): Finding[] {
  const { ts } = subject;
  let holder: TS.Node;
  let shown: TS.Node;
  if (ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node)) {
    [holder, shown] = [node.expression, node.expression];
  } else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.dotDotDotToken) {
    const owner = node.parent.parent;
    [holder, shown] = [node.parent, (ts.isVariableDeclaration(owner) && owner.initializer) || node.parent];
  } else return [];

  const isIndex = ts.isElementAccessExpression(node) && ts.isNumericLiteral(node.argumentExpression);
  const key = isIndex ? "0" : subject.keyOf(node);
  const type = subject.typeOf(shown) && subject.typeOf(holder);
  if (key === undefined || !type || subject.isRuntimeGlobal(holder, "tools", "console")) return [];
  if (subject.members(type).some((each) => has(subject, each, key))) return [];

  const text = ts.isAwaitExpression(shown) ? `(${subject.show(shown)})` : subject.show(shown);
  const at = ts.isPropertyAccessExpression(node) ? node.name : node;
  const found = (message: string): Finding[] => [{ node: at, error: { kind: "runtime", message } }];
  if (subject.isPromise(type)) return found(promiseAdvice(text));
  if (subject.ownFields.has(key) || (subject.isMutated(holder) && !subject.isReply(type))) return [];
  if (subject.isReply(type))
    return isFallback(subject, node) ? [] : found(replyAdvice(text, isIndex ? undefined : key));

  // A schema need not list every field, so a program that is ready for one's absence may know better.
  if (isIndex || subject.testedFields.has(key)) return [];
  if (subject.members(type).every((each) => subject.isDeclared(each.getSymbol()))) {
    const fields = [...new Set(subject.members(type).flatMap((each) => each.getProperties().map(({ name }) => name)))];
    const similar = nearest(key, fields);
    return found(
      `\`${text}\` has no field ${quote(key)}. ${similar ? `Did you mean ${quote(similar)}?` : `Its fields are ${listed(fields)}.`}`,
    );
  }
  const isSimple = type.flags & (ts.TypeFlags.String | ts.TypeFlags.Number) || subject.itemOf(type);
  if (!isSimple || !subject.isDeclared(subject.checker.getSymbolAtLocation(holder))) return [];
  return found(`\`${text}\` is ${subject.showType(type)}, which has no ${quote(key)}.`);
}

function has({ checker }: Subject, type: TS.Type, key: string): boolean {
  const apparent = checker.getApparentType(type);
  if (checker.getPropertyOfType(apparent, key) || apparent.getStringIndexType()) return true;
  return key === "0" && apparent.getNumberIndexType() !== undefined;
}

/** In `reply.data.items ?? reply.items`, the second half is there just in case. */
function isFallback(subject: Subject, node: TS.Node): boolean {
  const { ts } = subject;
  const { parent } = node;
  if (
    ts.isPropertyAccessExpression(parent) ||
    ts.isElementAccessExpression(parent) ||
    ts.isParenthesizedExpression(parent)
  ) {
    return parent.expression === node && isFallback(subject, parent);
  }
  if (!ts.isBinaryExpression(parent)) return false;
  const { kind } = parent.operatorToken;
  return parent.right === node && (kind === ts.SyntaxKind.QuestionQuestionToken || kind === ts.SyntaxKind.BarBarToken);
}
