import type { JsonSchema } from "@x/protocol";

interface ZodNode {
  zodSchema: { _zod: { def: { checks?: { _zod?: { def?: { pattern?: RegExp } } }[] } } };
  jsonSchema: JsonSchema;
}

/** Zod writes `/a/i` as the pattern `a`, which would refuse what the schema accepts. */
function omitFlaggedPatterns({ zodSchema, jsonSchema }: ZodNode): void {
  const { checks = [] } = zodSchema._zod.def;
  if (!checks.some((check) => /[ims]/.test(check._zod?.def?.pattern?.flags ?? ""))) return;
  // A string's several patterns are an `allOf`.
  for (const keyword of ["pattern", "allOf"]) Reflect.deleteProperty(jsonSchema, keyword);
}

/** By vendor, what makes a library leave out the checks that JSON Schema cannot state. `validate` still applies them. */
export const LIBRARY_OPTIONS: Record<string, Record<string, unknown>> = {
  arktype: { fallback: { predicate: ({ base }: { base: unknown }) => base } },
  zod: { override: omitFlaggedPatterns },
};
