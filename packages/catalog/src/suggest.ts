import { editDistance } from "./edit-distance.ts";
import { areSynonyms } from "./synonyms.ts";
import { stem, words } from "./terms.ts";

const MAX_SUGGESTIONS = 3;
const MAX_NAME_LENGTH = 200;

/** A catalog asks with the same frozen list every time. */
const spellings = new WeakMap<readonly string[], Spelling[]>();

/** The names that `wrong` may have been meant for, best first. None, if nothing is close. */
export function similarNames(wrong: string, names: readonly string[]): string[] {
  if (wrong.length > MAX_NAME_LENGTH) return [];
  const wanted = spelling(wrong);
  if (wanted.letters === "") return [];
  const known = spellings.get(names) ?? names.map(spelling);
  spellings.set(names, known);
  const likenesses = wanted.words.map(likenessTo);
  const scored = names
    .map((name, index) => ({ name, distance: distance(wanted, known[index] as Spelling, likenesses) }))
    .filter((each) => each.distance < Number.POSITIVE_INFINITY)
    .sort((a, b) => a.distance - b.distance || a.name.length - b.name.length);
  // Beside a very good guess, a poor one only misleads.
  const cutoff = (scored[0]?.distance ?? 0) + 1;
  return scored
    .filter((each) => each.distance <= cutoff)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ name }) => name);
}

interface Spelling {
  letters: string;
  words: string[];
}

function spelling(name: string): Spelling {
  const parts = words(name.slice(0, MAX_NAME_LENGTH));
  return { letters: parts.join(""), words: parts };
}

function distance(wanted: Spelling, name: Spelling, likenesses: ((other: string) => number)[]): number {
  if (wanted.letters === name.letters) return -1;
  const allowed = Math.min(3, Math.max(1, Math.floor((wanted.letters.length + 1) / 4)));
  const typos = editDistance(wanted.letters, name.letters, allowed);
  const byLetters = typos <= allowed && typos < wanted.letters.length ? typos : Number.POSITIVE_INFINITY;

  // A missing or extra prefix, words in another order, or another verb for the same thing.
  const closeness = likenesses.map((like) => Math.max(0, ...name.words.map(like)));
  const shared = closeness.filter(Boolean).length;
  const isPart = shared === wanted.words.length || (shared >= name.words.length && shared > 1);
  if (!isPart) return byLetters;
  const unlike = closeness.reduce((total, each) => total + 1 - each, 0);
  return Math.min(byLetters, 0.5 + 2 * unlike + 0.5 * Math.max(0, name.words.length - shared));
}

/** Thousands of names are made of a few hundred words, so each is compared once. */
function likenessTo(word: string): (other: string) => number {
  const known = new Map<string, number>();
  return (other) => {
    if (!known.has(other)) known.set(other, likeness(word, other));
    return known.get(other) as number;
  };
}

function likeness(a: string, b: string): number {
  if (a === b) return 1;
  if (stem(a) === stem(b)) return 0.8;
  if (a.length > 3 && editDistance(a, b, 1) <= 1) return 0.7;
  return areSynonyms(stem(a), stem(b)) ? 0.5 : 0;
}
