import type { JsonSchema } from "@x/protocol";

/** The description of every subschema that a value can meet, found without the help of the code under test. */
export function descriptionsIn(root: JsonSchema | undefined): string[] {
  const found: string[] = [];
  const seen = new Set<unknown>();
  const visit = (node: unknown): void => {
    if (typeof node !== "object" || node === null || seen.has(node)) return;
    seen.add(node);
    const { $defs: _, definitions: __, description, $ref, properties, ...others } = node as JsonSchema;
    if (typeof description === "string") found.push(description);
    if (typeof $ref === "string") {
      visit(
        $ref
          .split("/")
          .slice(1)
          .reduce<unknown>((at, key) => (at as JsonSchema | undefined)?.[key], root),
      );
    }
    for (const child of [...Object.values(properties ?? {}), ...Object.values(others)]) visit(child);
  };
  visit(root);
  return found;
}

/** Those of `descriptions` that `text` lacks, going by letters and digits so that comment layout does not matter. */
export function missingFrom(text: string, descriptions: string[]): string[] {
  const letters = (each: string): string => each.replace(/[^\p{L}\p{N}]/gu, "");
  const haystack = letters(text);
  return descriptions.filter((description) => !haystack.includes(letters(description)));
}
