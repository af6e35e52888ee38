import { MAX_SCHEMA_DEPTH } from "./normalize.ts";
import { childrenOf, type Shape, type Shapes, withSources } from "./shape.ts";

/** Writes out each reference that is used once or is trivial. A name is left only where it saves text or ends a cycle. */
export function inlineReferences({ root, named }: Shapes): Shapes {
  const uses = new Map<string, number>();
  const count = (shape: Shape): void => {
    if (shape.kind === "ref") uses.set(shape.name, (uses.get(shape.name) ?? 0) + 1);
    childrenOf(shape).forEach(count);
  };
  [root, ...named.values()].forEach(count);

  const kept = new Map<string, Shape>();
  const expand = (shape: Shape, depth: number): Shape => {
    const inner = (child: Shape): Shape => expand(child, depth + 1);
    switch (shape.kind) {
      case "ref": {
        const target = named.get(shape.name) as Shape;
        if (isTrivial(target) || (uses.get(shape.name) === 1 && depth < MAX_SCHEMA_DEPTH / 2)) {
          return withSources(inner(target), shape.sources);
        }
        if (!kept.has(shape.name)) kept.set(shape.name, target);
        return shape;
      }
      case "array":
        return { ...shape, prefix: shape.prefix.map(inner), items: inner(shape.items) };
      case "object": {
        const fields = shape.fields.map((field) => ({ ...field, shape: inner(field.shape) }));
        return { ...shape, fields, rest: shape.rest && inner(shape.rest) };
      }
      default:
        return "members" in shape ? { ...shape, members: shape.members.map(inner) } : shape;
    }
  };

  const expanded = expand(root, 0);
  for (const [name, shape] of kept) kept.set(name, expand(shape, 0));
  return { root: expanded, named: kept };
}

function isTrivial(shape: Shape): boolean {
  const isKeyword = !["ref", "literal", "object"].includes(shape.kind) && childrenOf(shape).length === 0;
  return isKeyword && (shape.sources ?? []).every((source) => Object.keys(source).every((key) => key === "type"));
}
