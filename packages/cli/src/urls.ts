export function isPostgres(journal: string): boolean {
  return /^postgres(ql)?:\/\//i.test(journal);
}

/** Text without the password of any URL in it. It is not parsed as a URL, because people leave `#` and `@` unescaped. */
export function withoutPasswords(text: string): string {
  return text.replace(/(:\/\/[^\s:/]*):\S*@/g, "$1@").replace(/([?&]\w*password=)[^&\s]*/gi, "$1");
}
