import { createInterface } from "node:readline/promises";
import { setTimeout } from "node:timers/promises";
import { printable } from "@x/protocol";

const TYPE_AHEAD_MS = 100;

/** Whether a person can both see a question and answer it. */
export function canAsk(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** One answer, trimmed and in lower case. Ctrl-C and Ctrl-D give `undefined`. */
export async function ask(question: string): Promise<string | undefined> {
  const lines = createInterface({ input: process.stdin, output: process.stderr, prompt: "" });
  const closed = new Promise<undefined>((resolve) => lines.once("close", () => resolve(undefined)));
  const answer = async (): Promise<string> => {
    // What was typed before the question appeared is no answer to it.
    await setTimeout(TYPE_AHEAD_MS);
    lines.write(null, { ctrl: true, name: "u" });
    return (await lines.question(printable(question))).trim().toLowerCase();
  };
  try {
    return await Promise.race([closed, answer().catch(() => undefined)]);
  } finally {
    lines.close();
  }
}

export async function confirm(question: string): Promise<boolean> {
  const answer = await ask(`${question} [y/N] `);
  return answer === "y" || answer === "yes";
}
