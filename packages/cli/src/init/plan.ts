import { resolve } from "node:path";
import { isGatewayEntry, parseJsonc, projectOf, SERVER_PATHS } from "@x/mcp";
import { isJsonObject, type Json, type JsonObject } from "@x/protocol";
import { turnedOff, verdictOn } from "./client-only.ts";
import { type ClientFile, gatewayFileFor } from "./clients.ts";
import { lineEnding, type Member, type ObjectText, objectAt } from "./json-members.ts";

export interface Edit {
  path: string;
  /** `undefined` is a file that does not exist. */
  before: string | undefined;
  after: string | undefined;
  /** The file whose secrets it receives. */
  takesFrom?: string;
}

export interface Move {
  gatewayFile: string;
  servers: string[];
  /** The entry that the client gains or loses. */
  entry?: { name: string; value: Json };
}

export interface Plan {
  file: ClientFile;
  moves: Move[];
  notes: string[];
  edits: Edit[];
}

export interface Surroundings {
  read(path: string): string | undefined;
  /** The command and first arguments that start `codeact`. */
  launcher: string[];
  /** What the gateway needs of this terminal's environment, which a desktop client does not have. */
  env: Record<string, string> | undefined;
  schemaUrl: string;
  mayBeCommitted(path: string): boolean;
}

/** One list of servers in a client's file. Claude Code has one for each project too. */
interface Section {
  path: string[];
  project?: string;
}

/** Works out a change without making it. With `undo`, the servers go back to the client. */
export function planFor(file: ClientFile, undo: boolean, surroundings: Surroundings): Plan {
  const before = surroundings.read(file.path);
  if (before === undefined) throw new Error(`There is no file ${file.path}.`);
  const { projects, policy } = (parseJsonc(before, file.path) ?? {}) as JsonObject;
  if (!undo && (policy || /(^|[./\\])codeact\.json$/.test(file.path)))
    throw new Error(`${file.path} is a gateway's own configuration. Name the file of a client instead.`);
  const sections: Section[] = [
    ...SERVER_PATHS.map((path) => ({ path })),
    ...Object.keys(isJsonObject(projects) ? projects : {}).map((project) => ({
      path: ["projects", project, "mcpServers"],
      project,
    })),
  ];
  const plan: Plan = { file, moves: [], notes: [], edits: [] };
  let after = before;
  for (const section of sections) {
    const list = objectAt(after, section.path);
    if (!list) continue;
    const members = undo
      ? moveBack(plan, list, surroundings)
      : moveBehind(plan, section, list, surroundings, lineEnding(before));
    if (members) after = list.replace(members);
  }
  if (after === before) return plan;
  const edit = { path: file.path, before, after, takesFrom: undo ? plan.moves[0]?.gatewayFile : undefined };
  // A server's new home is written before its old one is emptied.
  return { ...plan, edits: undo ? [edit, ...plan.edits] : [...plan.edits, edit] };
}

function isGateway({ value }: Member): boolean {
  return isJsonObject(value) && isGatewayEntry(value);
}

function argumentsOf(gateway: Member | undefined): string[] {
  const { args } = (gateway?.value ?? {}) as JsonObject;
  return Array.isArray(args) ? args.map(String) : [];
}

function configOf(gateway: Member, { path }: ClientFile): string {
  const args = argumentsOf(gateway).flatMap((arg) => /^(--config)=(.*)$/.exec(arg)?.slice(1) ?? arg);
  const named = args.find((_, index) => ["--config", "-c"].includes(args[index - 1] ?? ""));
  const config = named && resolve(projectOf(path) ?? ".", named.replace(/^\$\{workspaceFolder\}/, "."));
  if (!config || config === path)
    throw new Error(`"${gateway.name}" in ${path} is a gateway with no --config file of its own. Remove it first.`);
  return config;
}

function serversIn(text: string, path: string): ObjectText {
  parseJsonc(text, path);
  const list = SERVER_PATHS.map((place) => objectAt(text, place)).find(Boolean);
  if (!list) throw new Error(`${path} has no "mcpServers".`);
  return list;
}

function moveBehind(
  plan: Plan,
  section: Section,
  list: ObjectText,
  surroundings: Surroundings,
  newline: string,
): Member[] | undefined {
  const { file } = plan;
  const gateway = list.members.find(isGateway);
  const gatewayFile = gateway ? configOf(gateway, file) : gatewayFileFor(file.path, section.project);
  const others = list.members.filter((member) => member !== gateway && !member.name.startsWith("//"));
  if (others.length === 0) return undefined;

  const before = plan.edits.findLast(({ path }) => path === gatewayFile)?.after ?? surroundings.read(gatewayFile);
  const behind = serversIn(before ?? emptyConfig(surroundings.schemaUrl, newline), gatewayFile);
  const off = turnedOff(file, section.project, surroundings.read);
  const moved = others.filter((member) => {
    const workspace = section.project ?? projectOf(file.path);
    const { stays, reason } = behind.members.some(({ name }) => name === member.name)
      ? { stays: true, reason: `${gatewayFile} has a server of that name.` }
      : off.includes(member.name)
        ? { stays: true, reason: "It is turned off there, at least for one project." }
        : verdictOn(member, workspace);
    if (reason) plan.notes.push(`${member.name} ${stays ? "stays in the client" : "may not start"}. ${reason}`);
    return !stays;
  });
  const [first] = moved;
  if (!first) return undefined;
  if (before !== undefined) warnOfCommit(plan, file.path, gatewayFile, surroundings);
  plan.edits.push({
    path: gatewayFile,
    before,
    after: behind.replace([...behind.members, ...moved]),
    takesFrom: file.path,
  });

  // Only the client knows which folder is open, and it refuses the variable when none is.
  const asksClient = file.scope === "user" && moved.some(({ head }) => head.includes("${workspace"));
  const workspace = section.project ?? (asksClient ? `\${workspaceFolder}` : undefined);
  if (gateway && (!workspace || argumentsOf(gateway).includes("--workspace"))) {
    plan.moves.push({ gatewayFile, servers: moved.map(({ name }) => name) });
    return list.members.filter((member) => !moved.includes(member));
  }
  const [command = "", ...launch] = surroundings.launcher;
  const args = [
    ...(gateway ? argumentsOf(gateway) : [...launch, "serve", "--config", gatewayFile]),
    ...(workspace ? ["--workspace", workspace] : []),
  ];
  const { env } = surroundings;
  const value: JsonObject = gateway
    ? { ...(gateway.value as JsonObject), args }
    : { ...(section.path.at(-1) === "servers" && { type: "stdio" }), command, args, ...(env && { env }) };
  // A project's entry would hide the user's own if they had one name.
  let name =
    gateway?.name ?? (section.project ? "codeact-local" : file.scope === "project" ? "codeact-project" : "codeact");
  while (others.some((member) => member.name === name && !moved.includes(member))) name += "-gateway";
  plan.moves.push({ gatewayFile, servers: moved.map((member) => member.name), entry: { name, value } });

  const place = gateway ?? first;
  const head = `${place.indent}${JSON.stringify(name)}: ${JSON.stringify(value, null, 2).replaceAll("\n", place.indent || " ")}`;
  const entry = { ...place, name, value, head, tail: "" };
  return list.members.flatMap((member) => (member === place ? [entry] : moved.includes(member) ? [] : [member]));
}

function warnOfCommit({ notes }: Plan, from: string, to: string, { mayBeCommitted }: Surroundings): void {
  if (mayBeCommitted(to) && !mayBeCommitted(from))
    notes.push(`Git does not ignore ${to}, so a secret in these servers' entries could be committed.`);
}

function emptyConfig(schemaUrl: string, newline: string): string {
  const policy = '  "policy": { "deny": [], "ask": [], "allow": [] }';
  return ["{", `  "$schema": ${JSON.stringify(schemaUrl)},`, '  "mcpServers": {', "  },", policy, "}", ""].join(
    newline,
  );
}

function moveBack(plan: Plan, list: ObjectText, surroundings: Surroundings): Member[] | undefined {
  const gateway = list.members.find(isGateway);
  if (!gateway) return undefined;
  const gatewayFile = configOf(gateway, plan.file);
  const before = surroundings.read(gatewayFile);
  if (before === undefined) throw new Error(`The gateway's servers should be in ${gatewayFile}, which does not exist.`);
  const { members } = serversIn(before, gatewayFile);
  const clash = members.find(({ name }) => list.members.some((member) => member !== gateway && member.name === name));
  if (clash) throw new Error(`"${clash.name}" is in both ${plan.file.path} and ${gatewayFile}. Remove or rename one.`);

  plan.moves.push({
    gatewayFile,
    servers: members.map(({ name }) => name),
    entry: { name: gateway.name, value: gateway.value },
  });
  warnOfCommit(plan, gatewayFile, plan.file.path, surroundings);
  const { policy } = parseJsonc(before, gatewayFile) as JsonObject;
  if (Object.values(policy ?? {}).some((rules) => Array.isArray(rules) && rules.length > 0))
    plan.notes.push(`The policy in ${gatewayFile} will no longer apply to them.`);
  // A file that someone wrote by hand may serve another client too.
  if (gatewayFile.endsWith(".codeact.json")) plan.edits.push({ path: gatewayFile, before, after: undefined });
  return list.members.flatMap((member) => (member === gateway ? members : [member]));
}
