import type TS from "typescript";
import { type Ambient, globalsProvidedFor } from "../ambient.ts";
import { WEB_GLOBALS } from "../globals.ts";
import type { Tree } from "../tree.ts";
import { explainUndefinedName } from "../undefined-name.ts";
import { type Finding, MAX_FINDINGS, type Subject } from "./subject.ts";

/** The first use of each variable that nothing declares, and each assignment to a constant. */
export function nameFindings(subject: Subject, tree: Tree, { modules, network }: Ambient): Finding[] {
  const { ts, checker } = subject;
  const exists = (name: string): boolean =>
    WEB_GLOBALS.has(name) ||
    ["undefined", "globalThis", "arguments", "ToolError"].includes(name) ||
    (name === "fetch" ? network === true : modules && name in globalThis);
  const unbound = new Set(
    tree.references.filter((id) => !tree.binding(id) && !exists(id.name)).map(({ name }) => name),
  );

  const provided = globalsProvidedFor(tree);
  const findings: Finding[] = [];
  const report = (node: TS.Node, message: string): number =>
    findings.push({ node, error: { kind: "runtime", message } });
  for (const node of subject.nodes) {
    if (!ts.isIdentifier(node)) continue;
    const { text: name, parent } = node;
    if (subject.assignmentTo(node) || ts.isPostfixUnaryExpression(parent)) {
      const declaration = subject.variableOf(node)?.valueDeclaration;
      const isConstant = declaration && ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const;
      if (isConstant && !unbound.has(name))
        report(node, `\`${name}\` is a constant. Declare it with \`let\` to assign to it again.`);
    }
    // `module.exports = ...` is one of the wrappers.
    if (name === "module" && subject.assignmentTo(parent)) continue;
    const isKey = (parent as TS.NamedDeclaration).name === node && !ts.isShorthandPropertyAssignment(parent);
    if (isKey || !unbound.has(name) || checker.resolveName(name, node, ts.SymbolFlags.Value, false)) continue;
    unbound.delete(name);
    if (findings.length < MAX_FINDINGS && !provided.has(name)) {
      report(node, `\`${name}\` is not defined. ${explainUndefinedName(tree, name) ?? ""}`.trim());
    }
  }
  return findings;
}
