/** What moves the cursor, starts an escape sequence or reorders a line. */
const ACTIVE = /[^\P{Cc}\n\t]|[\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
/** Those, and whatever else a reader cannot see. */
const UNSEEN = /[^\P{Cc}\n]|[\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

function escaped(character: string): string {
  return character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Text that a terminal shows and does not obey. */
export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(ACTIVE, escaped);
}

/** For a field in a table or a prompt, which must not pose as another line. */
export function oneLine(text: string, maxLength: number = Number.POSITIVE_INFINITY): string {
  const line = printable(text.replace(/\s+/g, " ")).trim();
  return line.length > maxLength ? `${line.slice(0, maxLength - 1).toWellFormed()}…` : line;
}

/** JSON for exactly this value, with every invisible character spelt out, as an approver should see it. */
export function visibleJson(value: unknown): string {
  return JSON.stringify(value ?? null, null, 2).replace(UNSEEN, escaped);
}
