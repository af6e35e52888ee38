import { randomUUID } from "node:crypto";

/** 80 random bits. */
function randomPart(): string {
  const uuid = randomUUID();
  return uuid.slice(0, 8) + uuid.slice(24);
}

/** The time comes first, so that new runs sit together in a journal's index. */
export function newRunId(): string {
  return `run_${Date.now().toString(36)}${randomPart().slice(8)}`;
}

/** An unguessable id for an action or an artifact. It names its run, so finding it needs no index. */
export function newIdWithin(runId: string): string {
  return `${runId}.${randomPart()}`;
}

export function runIdOf(id: string): string {
  return String(id).slice(0, Math.max(0, String(id).lastIndexOf(".")));
}

/** For the names that a host chooses. Databases differ on NUL and lone surrogates, so two names could become one. */
export function checkName(what: string, name: unknown): string {
  if (typeof name === "string" && /^[^\p{Cc}\p{Cs}]{1,256}$/u.test(name)) return name;
  throw new TypeError(`A ${what} must be a string of 1 to 256 characters, none of them a control character.`);
}
