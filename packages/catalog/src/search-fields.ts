import { type NormalSchema, summary } from "@x/declarations";
import type { ToolDefinition } from "@x/protocol";
import { allSubschemas } from "./subschemas.ts";
import { contentWords, stem } from "./terms.ts";

/** What a match in each part of a tool counts for. */
export const FIELD_WEIGHTS = { name: 2, group: 1, summary: 0.5, description: 1, parameters: 0.4 } as const;

/** Each field's terms, joined by spaces. */
export type SearchFields = Record<keyof typeof FIELD_WEIGHTS, string>;

const MAX_FIELD_LENGTH = 4_000;

export function searchFields(definition: ToolDefinition, input: NormalSchema): SearchFields {
  const parameters = allSubschemas(input).flatMap((schema) => [
    ...Object.keys(schema.properties ?? {}),
    ...(schema.enum ?? []).filter((value) => typeof value === "string"),
  ]);
  return {
    name: termsOf(definition.name),
    group: termsOf(definition.group ?? ""),
    summary: termsOf(summary(definition)),
    description: termsOf(definition.description),
    parameters: termsOf([...new Set(parameters)].join(" ")),
  };
}

function termsOf(text: string): string {
  return contentWords(text.slice(0, MAX_FIELD_LENGTH)).map(stem).join(" ");
}
