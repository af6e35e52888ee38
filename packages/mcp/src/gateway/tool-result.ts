import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/server";
import { type Artifact, RESUME_TOOL_NAME, type RunResult } from "@x/codeact";
import { isJsonObject } from "@x/protocol";
import type { Gateway } from "./gateway.ts";

const MAX_COMMANDS = 20;

/** All that the model needs is in `content`. There is no `structuredContent`, which some clients would show instead. */
export async function toolResult(
  gateway: Gateway,
  result: RunResult,
  notes: readonly string[],
): Promise<CallToolResult> {
  const { runId, status, pending } = result;
  const text = [result.text, ...nextSteps(gateway, result), ...notes].join("\n");
  return {
    content: [{ type: "text", text }, ...(await attachments(gateway, result))],
    isError: status !== "completed" && status !== "paused",
    _meta: { "codeact/run": { runId, status, pending: pending.map(({ actionId }) => actionId) } },
  };
}

/** The account of a run whose own call was never answered. */
export function missedResult(gateway: Gateway, result: RunResult): string {
  const title = "\nYou never got the result of an earlier call, which made changes:";
  return [title, result.text, ...nextSteps(gateway, result)].join("\n");
}

/** The program that makes a direct call an action like any other. Data with only attachments is their base64 again. */
export function directProgram(tool: string): string {
  return `const { data, text, attachments } = await tools[${JSON.stringify(tool)}](input);
for (const attachment of attachments) emit.artifact(attachment);
return { text, data: data === text || (attachments.length > 0 && !text) ? null : data };`;
}

/** A direct call's result, in the shape that its server gave it. */
export async function directResult(
  gateway: Gateway,
  result: RunResult,
  notes: readonly string[],
): Promise<CallToolResult> {
  const { status, value, error, actions } = result;
  // A failure that came after the write, or that left the run open, needs the whole account.
  const wrote = actions.some((action) => action.effect === "write" && action.status === "completed");
  if (status === "failed" && error && !wrote && error.kind !== "unavailable")
    return toolResult(gateway, { ...result, text: error.message }, notes);
  if (status !== "completed" || !isJsonObject(value)) return toolResult(gateway, result, notes);
  const text = String(value.text) || (value.data === null ? "" : JSON.stringify(value.data));
  const { content, ...rest } = await toolResult(gateway, { ...result, text }, notes);
  return {
    ...rest,
    content: content.filter(
      (block, index) => block.type !== "text" || block.text !== "" || content.length === index + 1,
    ),
    ...(isJsonObject(value.data) && notes.length === 0 && { structuredContent: value.data }),
  };
}

function nextSteps(gateway: Gateway, { runId, status, pending }: RunResult): string[] {
  if (status === "cancelled")
    return [`To do the rest without repeating a write, send the program with repairs: ${JSON.stringify(runId)}.`];
  if (pending.length === 0) return [];
  const commands = pending
    .slice(0, MAX_COMMANDS)
    .map(({ actionId, status }) =>
      status === "indeterminate"
        ? `${gateway.command("reconcile", actionId)} --outcome completed (or failed, or not_started)`
        : gateway.command("approve", actionId),
    );
  const unknown = pending.some(({ status }) => status === "indeterminate");
  return [
    `Only your user can decide. Ask them to ${unknown ? "find out what happened, and to " : ""}type in a terminal:`,
    ...commands.map((command) => `  ${command}`),
    ...(unknown
      ? []
      : ["Adding --scope run allows that tool for the whole run, and `deny` in place of `approve` refuses."]),
    `Then call ${RESUME_TOOL_NAME} with runId ${JSON.stringify(runId)}.`,
  ];
}

async function attachments({ codeact }: Gateway, { outputs }: RunResult): Promise<ContentBlock[]> {
  const ids = new Set(outputs.flatMap((output) => (output.type === "json" ? [] : [output.artifactId])));
  const artifacts = await Promise.all([...ids].map((id) => codeact.artifact(id)));
  return artifacts.flatMap((artifact) => (artifact ? [blockOf(artifact)] : []));
}

function blockOf({ artifactId, mimeType, data: bytes }: Artifact): ContentBlock {
  const data = Buffer.from(bytes).toString("base64");
  if (mimeType.startsWith("image/")) return { type: "image", mimeType, data };
  if (mimeType.startsWith("audio/")) return { type: "audio", mimeType, data };
  return {
    type: "resource",
    resource: { uri: `codeact://artifacts/${encodeURIComponent(artifactId)}`, mimeType, blob: data },
  };
}
