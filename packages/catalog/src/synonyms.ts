import { stem } from "./terms.ts";

/** Words that tool authors and models use for the same thing. A word may be in several sets. */
const SETS = [
  "create add new make insert register",
  "delete remove erase destroy drop clear purge discard",
  "update edit modify change patch set alter",
  "get fetch retrieve read show view load obtain",
  "list enumerate show browse",
  "search find query lookup locate",
  "send post publish submit",
  "run execute invoke trigger evaluate",
  "start begin launch open",
  "stop cancel abort terminate kill halt close",
  "write save store",
  "move rename relocate",
  "copy duplicate clone",
  "check verify validate",
  "select choose pick",
  "wait sleep pause",
  "buy purchase",
  "convert transform",
  "calculate compute",
  "directory folder dir",
  "image picture photo",
  "repository repo",
  "database db",
  "configuration config settings",
  "email mail",
  "document doc",
  "information info details",
];

const PLAIN_VERBS = new Set("create add new make delete remove update set get show list".split(" ").map(stem));

/** Whether a stem is a verb that says nothing of what a tool works on. */
export function isPlainVerb(term: string): boolean {
  return PLAIN_VERBS.has(term);
}

let table: Map<string, string[]> | undefined;

/** The stems that can stand for a stem. */
export function synonymsOf(term: string): readonly string[] {
  if (!table) {
    table = new Map();
    for (const set of SETS.map((line) => line.split(" ").map(stem))) {
      for (const each of set) table.set(each, [...(table.get(each) ?? []), ...set.filter((other) => other !== each)]);
    }
  }
  return table.get(term) ?? [];
}

export function areSynonyms(a: string, b: string): boolean {
  return synonymsOf(a).includes(b);
}
