/** Controls, line separators and the marks that reorder text on screen. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** ASCII only, because engines disagree on which other letters an identifier may hold. */
export function isIdentifier(name: string): boolean {
  return /^[A-Za-z_$][\w$]*$/.test(name);
}

/** A JSON value as a JavaScript literal, on one line and safe to print. */
export function quote(value: unknown): string {
  return JSON.stringify(value).replace(UNPRINTABLE, escapeChar);
}

export function escapeChar(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function propertyKey(name: string): string {
  return isIdentifier(name) ? name : quote(name);
}

export function oneLine(text: string): string {
  return text.toWellFormed().replace(UNPRINTABLE, " ").replace(/\s+/g, " ").trim();
}

/** At most `length` UTF-16 units, never half a character. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A doc comment that `text` cannot end, nor turn into a compiler directive. Line breaks stay, since lists and examples need them. */
export function docComment(text: string): string {
  const lines = text.split(/\r\n?|[\n\u2028\u2029]/).map(oneLine);
  const body = lines.filter(Boolean).join("\n").replaceAll("*/", "*\\/").replaceAll("@ts-", "\\@ts-");
  return body === "" ? "" : `/** ${body} */`;
}

/** By code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
