import { hash } from "node:crypto";
import { type Tool, ToolFailure } from "@x/codeact";
import type { Config } from "../config/config.ts";
import type { ServerConfig } from "../config/server-config.ts";
import { isCredential } from "../upstream/secrets.ts";

/** What a run of the gateway stores, so that another process can find its servers again. */
export interface RunOrigin {
  config?: string;
  workspace: string;
  /** A short hash of where each server was. */
  servers: Record<string, string>;
  session?: string;
  roots?: { uri: string; name?: string }[];
}

export function originOf({ path, workspace, servers }: Config): RunOrigin {
  return {
    config: path,
    workspace,
    servers: Object.fromEntries(servers.map((server) => [server.name, placeOf(server)])),
  };
}

/** What a run's metadata says of its origin. A run that another kind of host started has none of it. */
export function recordedOrigin({ metadata }: { metadata?: unknown }): Partial<RunOrigin> {
  return metadata ?? {};
}

/** Credentials are left out, because a new token still reaches the same system. */
function placeOf({ target }: ServerConfig): string {
  const [place, settings] =
    target.type === "stdio" ? [[target.command, target.args, target.cwd], target.env] : [target.url, target.headers];
  const kept = Object.entries(settings).filter(([name, value]) => !isCredential(name, value));
  return hash("sha256", JSON.stringify([place, kept.sort()])).slice(0, 8);
}

/** A write that was approved for a test database must not go to another that has since been given its name. */
export function boundToOrigin(tool: Tool, now: RunOrigin): Tool {
  const server = tool.group ?? "";
  return {
    ...tool,
    beforeStart(input, context) {
      const then = recordedOrigin(context).servers?.[server];
      if (then !== undefined && then !== now.servers[server]) {
        throw new ToolFailure(`The server "${server}" is configured differently from when this run began.`);
      }
      return tool.beforeStart?.(input, context);
    },
  };
}
