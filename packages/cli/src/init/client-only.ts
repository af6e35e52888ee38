import { join } from "node:path";
import { loadConfig, parseJsonc, projectOf } from "@x/mcp";
import { isJsonObject, type Json, type JsonObject } from "@x/protocol";
import { type ClientFile, userFiles } from "./clients.ts";
import type { Member } from "./json-members.ts";

/** Settings that the client enforces or supplies, and that would silently stop applying. */
const CLIENT_ONLY = [
  "sandboxEnabled",
  "sandbox",
  "disabledTools",
  "excludeTools",
  "includeTools",
  "tools",
  "headersHelper",
  "auth",
];

/** Clients write an empty list for no exceptions, and Copilot `"tools": ["*"]` for all tools. */
function restricts(key: string, setting: Json | undefined): boolean {
  return Boolean(setting) && JSON.stringify(setting) !== (key === "tools" ? '["*"]' : "[]");
}

/** A server stays where it works, unless the gateway can run it as the client does. */
export function verdictOn({ name, value }: Member, workspace: string | undefined): { stays: boolean; reason?: string } {
  const setting = isJsonObject(value) && CLIENT_ONLY.find((key) => restricts(key, value[key]));
  if (setting) return { stays: true, reason: `The gateway would ignore its "${setting}".` };
  const variable = /\$\{input:[^}]*\}/.exec(JSON.stringify(value))?.[0];
  if (variable) return { stays: true, reason: `Only the client can resolve ${variable}.` };
  try {
    const reason = loadConfig({ mcpServers: { [name]: value as JsonObject } }, { workspace }).unusable[0]?.reason;
    // The client may well have a variable that this terminal has not.
    return { stays: reason !== undefined && !reason.startsWith("The environment variable"), reason };
  } catch (error) {
    return { stays: true, reason: (error as Error).message };
  }
}

/** The servers that the user has turned off in Claude Code, which keeps their names apart from their entries. */
export function turnedOff(
  file: ClientFile,
  project: string | undefined,
  read: (path: string) => string | undefined,
): Json[] {
  if (file.client !== "Claude Code") return [];
  const settingsIn = (path: string): JsonObject => (parseJsonc(read(path) ?? "", path) ?? {}) as JsonObject;
  const own = settingsIn(userFiles().find(({ client }) => client === file.client)?.path as string);
  const projects = isJsonObject(own.projects) ? own.projects : {};
  const folder = project ?? (file.scope === "project" ? projectOf(file.path) : undefined);
  const places =
    folder === undefined
      ? Object.values(projects)
      : [
          projects[folder],
          ...["settings.json", "settings.local.json"].map((name) => settingsIn(join(folder, ".claude", name))),
        ];
  return [own, ...places].flatMap((place) =>
    isJsonObject(place) ? [place.disabledMcpServers ?? [], place.disabledMcpjsonServers ?? []].flat() : [],
  );
}
