import type { ToolDefinition } from "@x/protocol";
import { clip, oneLine } from "./text.ts";

export const MAX_SUMMARY_LENGTH = 120;

/** Only this much of a description is read, however long it is. */
const WINDOW = 8 * MAX_SUMMARY_LENGTH;
/** A line break that ends a thought, unlike one that wraps a sentence. */
const BLOCK_BREAK = /\n[ \t\r]*(?:\n|[-*•#]+\s|\d+[.)]\s|[A-Z][\w ]{0,30}:\s)/;
/** A line such as "## Purpose" or "Description:", with the bullet after it, only announces the text. */
const OPENING_LABEL = /^(?:#+ +\p{L}+:?|\p{L}+:|\*\*\p{L}+:?\*\*:?)[ \t\r]*\n\s*(?:[-*•] +)?(?=\S)/u;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|cf|incl|approx|[A-Z]\.[A-Z]))[.!?](?=\s|$)|[。！？]/;

/** The tool's `short`, or else the first sentence of its description, as one line of bounded length. */
export function summary(definition: Pick<ToolDefinition, "description" | "short">): string {
  const short = oneLine((definition.short ?? "").trimStart().slice(0, WINDOW));
  return clip(short || firstSentence(definition.description ?? ""), MAX_SUMMARY_LENGTH);
}

function firstSentence(description: string): string {
  const opening = description.trimStart().slice(0, WINDOW).replace(OPENING_LABEL, "");
  const [block = ""] = opening.split(BLOCK_BREAK, 1);
  const text = oneLine(block.replace(/^#+\s/, ""));
  const end = SENTENCE_END.exec(text);
  return end ? text.slice(0, end.index + 1) : text;
}
