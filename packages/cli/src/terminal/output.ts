import { printable, visibleJson } from "@x/protocol";

// Commands write only through these, so no text of a program or a server reaches the terminal as it is.

/** A command's result, on standard output. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** What is meant for the person and not for a pipe, on standard error. */
export function tell(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** A command's result as JSON or as text, whichever was asked for. */
export function report({ json }: { json?: boolean }, data: unknown, text: string): void {
  print(json ? visibleJson(data) : text);
}
