/** A command for a person to paste into a shell. */
export function commandLine(...words: string[]): string {
  return words.map(quoted).join(" ");
}

/** The `codeact` command that acts on a journal, which needs no flag if it is the default one. */
export function journalCommand(journal: string | undefined, ...words: string[]): string {
  return commandLine("codeact", ...words, ...(journal ? ["--journal", journal] : []));
}

function quoted(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  // Single quotes are literal in PowerShell as well, which doubles one to escape it.
  return `'${word.replaceAll("'", process.platform === "win32" ? "''" : "'\\''")}'`;
}
