import { stemmer } from "stemmer";

const STOP_WORDS = new Set(
  `a about after also am an and any are as at be been being but by can could did do does for from had has have he her here
  him his how i if in into is it its just let like me might my need no not of on or our please s shall she should so some
  such t than that the their them then there these they this those to us want was we were what when where whether which
  while who whom whose why will with would you your able certain give know other particular possible provide
  really something specific tell thing very`.split(/\s+/),
);

/** Scripts that put no spaces between words. */
const UNSPACED =
  /([\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+)/u;
const ASCII_WORD = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+|\p{N}+/gu;

/** Lower-case words without accents, split at punctuation and at the humps of camelCase. */
export function words(text: string): string[] {
  if (/^\p{ASCII}*$/u.test(text)) return (text.match(ASCII_WORD) ?? []).map((word) => word.toLowerCase());
  const plain = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");
  return plain
    .split(UNSPACED)
    .flatMap((part, index) => (index % 2 === 1 ? pairs(part) : (part.match(WORD) ?? [])))
    .map((word) => word.toLowerCase());
}

/** Overlapping pairs of characters find the words of an unspaced script without a dictionary. */
function pairs(run: string): string[] {
  const chars = [...run];
  return chars.length === 1 ? chars : chars.slice(1).map((char, index) => chars[index] + char);
}

const MAX_REMEMBERED_STEMS = 50_000;
const MAX_WORD_LENGTH = 40;
const stems = new Map<string, string>();

export function stem(word: string): string {
  if (word.length > MAX_WORD_LENGTH) return word.slice(0, MAX_WORD_LENGTH);
  let result = stems.get(word);
  if (result === undefined) {
    if (stems.size >= MAX_REMEMBERED_STEMS) stems.clear();
    result = stemmer(word);
    stems.set(word, result);
  }
  return result;
}

/** Words of two humps as one word too, so that "github" finds "GitHub". */
export function joinedWords(text: string): string[] {
  return (text.match(/(?<![A-Za-z])[A-Z][a-z]+[A-Z][A-Za-z][a-z]*(?![A-Za-z])/g) ?? []).map((word) =>
    word.toLowerCase(),
  );
}

export function contentWords(text: string): string[] {
  return [...words(text).filter((word) => !STOP_WORDS.has(word)), ...joinedWords(text)];
}
