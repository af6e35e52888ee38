export type {
  ActionSummary,
  Catalog,
  CodeAct,
  Journal,
  JournalEvent,
  ProgressEvent,
  ResumeOptions,
  RunRecord,
  RunResult,
  RunSummary,
} from "@x/codeact";
export { createCodeAct, RUN_STATUSES, RUNTIME_DECLARATION } from "@x/codeact";
export type { Config, ConfigOptions } from "./config/config.ts";
export { loadConfig, projectOf, SERVER_PATHS } from "./config/config.ts";
export { decodeText, parseJsonc, readText } from "./config/jsonc.ts";
export type { ConfigFile } from "./config/schema.ts";
export { configJsonSchema } from "./config/schema.ts";
export { isGatewayEntry } from "./config/server-config.ts";
export { stateFolder } from "./config/state-folder.ts";
export type { McpServers, Requester, ServersOptions } from "./connect-servers.ts";
export { connectServers } from "./connect-servers.ts";
export type { Gateway, GatewayOptions } from "./gateway/gateway.ts";
export { defaultJournal, openGateway, subjectOf } from "./gateway/gateway.ts";
export { listing } from "./gateway/listing.ts";
export { likelyMistakes } from "./gateway/mistakes.ts";
export type { RunOrigin } from "./gateway/origins.ts";
export { recordedOrigin } from "./gateway/origins.ts";
export type { HttpOptions, Serving } from "./gateway/serve.ts";
export { serveHttp, serveStdio } from "./gateway/serve.ts";
export { login, logout } from "./oauth/login.ts";
export { commandLine, journalCommand } from "./shell.ts";
export type { ServerState } from "./upstream/server-set.ts";
