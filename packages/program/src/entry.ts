import type { AnyNode, Identifier } from "acorn";
import { entryArguments } from "./entry-arguments.ts";
import { lastExpression, returnValueOf } from "./last-value.ts";
import { Refusal } from "./refusal.ts";
import type { Edit } from "./rewrite.ts";
import { type FunctionNode, isFunction, keyOf } from "./syntax.ts";
import { readTokens } from "./tokens.ts";
import type { Tree } from "./tree.ts";

/** The edits that turn a script or module into a function body that returns its result. */
export interface Entry {
  edits: Edit[];
  aliases: Identifier[];
}

interface Declared {
  id: Identifier;
  node: FunctionNode;
}

export function planEntry(tree: Tree): Entry {
  const edits: Edit[] = [];
  const statements: AnyNode[] = [];
  let exported: { statement: AnyNode; value: AnyNode; keywordsEnd: number } | undefined;
  for (const statement of tree.root.body) {
    const value = defaultExport(tree, statement);
    if (value && exported) throw new Refusal("The program has two default exports.", tree.draft, statement.start);
    if (value) exported = { statement, value, keywordsEnd: keywordsEnd(tree, statement, value) };
    else if (statement.type === "ExportNamedDeclaration") {
      // The semicolon keeps the statements on either side apart.
      edits.push({ start: statement.start, end: statement.declaration?.start ?? statement.end, text: ";" });
      if (statement.declaration) statements.push(statement.declaration);
    } else if (statement.type !== "EmptyStatement") statements.push(statement);
  }
  const done = (...more: Edit[]): Entry => ({ edits: [...edits, ...more], aliases: [] });
  const append = (text: string): Edit => ({ start: tree.draft.text.length, text: `\n;${text}` });
  const call = (name: string, node: FunctionNode): Entry => {
    const { text, aliases } = entryArguments(tree, node);
    return { edits: [...edits, append(`return ${name}(${text});`)], aliases };
  };
  const hold = (start: number, end: number): string => {
    const taken = new Set(tree.nodes.flatMap((node) => (node.type === "Identifier" ? [node.name] : [])));
    let name = "$main";
    while (taken.has(name)) name += "$";
    edits.push({ start, end, text: `;const ${name} = ` });
    return name;
  };

  const functions = [...statements, ...(exported ? [exported.value] : [])].flatMap(declaredFunctions);
  const named = (node: AnyNode | undefined): Declared | undefined =>
    node?.type === "Identifier" ? functions.find(({ id }) => id.name === node.name) : undefined;

  if (exported) {
    const { statement, value, keywordsEnd: end } = exported;
    const declared = value.type === "FunctionDeclaration" && value.id ? named(value.id) : named(value);
    if (!declared) {
      const name = hold(statement.start, end);
      // An anonymous declaration needed no semicolon, but the expression that it now is does.
      edits.push({ start: statement.end, text: ";" });
      return isFunction(value) ? call(name, value) : done(append(`return ${name};`));
    }
    edits.push({ start: statement.start, end: value.type === "Identifier" ? statement.end : end, text: ";" });
    if (!isUsed(tree, declared, value)) return call(declared.id.name, declared.node);
  }

  const last = lastExpression(statements);
  if (last && isFunction(last.expression)) return call(hold(last.start, last.start), last.expression);
  const mentioned = named(last?.expression);
  if (mentioned) return isUsed(tree, mentioned, last?.expression) ? done() : call(mentioned.id.name, mentioned.node);

  const unused =
    functions.length === 0 || !statements.every(isDeclaration) ? [] : functions.filter((each) => !isUsed(tree, each));
  const isIdle = unused.length > 0 && !hasTopLevelWork(tree);
  const main = unused.find(({ id }) => id.name === "main") ?? unused.find(({ id }) => isIdle && id.name === "run");
  if (main) return call(main.id.name, main.node);
  if (isIdle) {
    const { id } = unused.at(-1) as Declared;
    const message = `The program defines \`${id.name}\` but never calls it, so it would do nothing. End it with \`return await ${id.name}(...)\`.`;
    throw new Refusal(message, tree.draft, id.start);
  }
  return done(...returnValueOf(tree, statements));
}

/** The value of `export default value` or `module.exports = value`. */
function defaultExport(tree: Tree, statement: AnyNode): AnyNode | undefined {
  if (statement.type === "ExportDefaultDeclaration") return statement.declaration;
  if (statement.type !== "ExpressionStatement" || statement.expression.type !== "AssignmentExpression")
    return undefined;
  const { left, right } = statement.expression;
  const isExports =
    left.type === "MemberExpression" && keyOf(left) === "exports" && tree.isGlobal(left.object, "module");
  return isExports && (isFunction(right) || right.type === "Identifier") ? right : undefined;
}

/** The value's own start would be inside any parentheses around it. */
function keywordsEnd(tree: Tree, statement: AnyNode, value: AnyNode): number {
  const { tokens } = readTokens(tree.draft.text.slice(statement.start, value.start));
  return statement.start + (tokens.find(({ text }) => text === "default" || text === "=")?.end ?? 0);
}

function declaredFunctions(statement: AnyNode): Declared[] {
  if (statement.type === "FunctionDeclaration") return statement.id ? [{ id: statement.id, node: statement }] : [];
  if (statement.type !== "VariableDeclaration") return [];
  return statement.declarations.flatMap(({ id, init }) =>
    id.type === "Identifier" && isFunction(init) ? [{ id, node: init }] : [],
  );
}

function isDeclaration(statement: AnyNode): boolean {
  return statement.type.endsWith("Declaration") || "directive" in statement;
}

/** Whether anything outside the function itself refers to it, and so may already run it. */
function isUsed(tree: Tree, { id, node }: Declared, except?: AnyNode): boolean {
  return tree.usesOf(id).some((use) => use !== except && (use.start < node.start || use.start >= node.end));
}

function hasTopLevelWork(tree: Tree): boolean {
  return tree.nodes.some(
    (node) => (node.type === "AwaitExpression" || node.type === "CallExpression") && !tree.enclosing(node, isFunction),
  );
}
