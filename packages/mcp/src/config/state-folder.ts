import envPaths from "env-paths";

/** Where a user's journal, tokens and backups live. On Linux `log` is the XDG state folder. */
export function stateFolder(): string {
  return envPaths("codeact", { suffix: "" })[process.platform === "linux" ? "log" : "data"];
}
