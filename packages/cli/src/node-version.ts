const NEEDED = [22, 19] as const;

/** What to tell someone whose Node is too old, or `undefined` if it will do. */
export function oldNodeMessage(version: string, path: string): string | undefined {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  if (major > NEEDED[0] || (major === NEEDED[0] && minor >= NEEDED[1])) return undefined;
  return [
    `codeact needs Node ${NEEDED.join(".")} or later, and ${path} is ${version}.`,
    "Get it from https://nodejs.org/en/download, or with a version manager: `nvm install 24` or `fnm install 24`.",
    'An MCP client may find another Node than your shell does. Give the full path of the new one as its "command".',
  ].join("\n");
}
