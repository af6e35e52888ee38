import type { ErrorInfo } from "@x/protocol";
import { type Ambient, checkAmbientUse } from "./ambient.ts";
import { type Entry, planEntry } from "./entry.ts";
import { type Parsed, parseProgram } from "./parse.ts";
import type { Mapping } from "./position.ts";
import { Refusal } from "./refusal.ts";
import { applyEdits } from "./rewrite.ts";
import { checkToolNames, type ToolLookup } from "./tool-names.ts";

export interface PrepareOptions extends ToolLookup, Ambient {}

export interface PreparedProgram {
  /** The body of an async function, in plain JavaScript. */
  source: string;
  /** Plain JSON for `originalPosition`. Absent when positions in `source` are those of the sent text. */
  mapping?: Mapping;
  error?: undefined;
}

export interface RefusedProgram {
  /** Its position is in the sent text, and its message ends with a code frame. */
  error: ErrorInfo;
  source?: undefined;
  mapping?: undefined;
}

/** Turns the text that a model sent into source for a sandbox, or says why it cannot work. Nothing is run. */
export function prepareProgram(code: string, options: PrepareOptions): PreparedProgram | RefusedProgram {
  try {
    const { tree, edits } = analyze(code, options);
    const { text: source, mapping } = applyEdits(tree.draft, edits);
    return mapping.length === 0 ? { source } : { source, mapping };
  } catch (thrown) {
    if (thrown instanceof Refusal) return { error: thrown.framed(code) };
    throw thrown;
  }
}

export function analyze(code: string, options: PrepareOptions): Parsed & Entry {
  const { tree, typed } = parseProgram(code, () => options.toolNames());
  const { edits, aliases } = planEntry(tree);
  checkAmbientUse(tree, options);
  checkToolNames(tree, options);
  return { tree, typed, edits, aliases };
}
