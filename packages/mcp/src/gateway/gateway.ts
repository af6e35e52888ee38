import { hash } from "node:crypto";
import { EventEmitter } from "node:events";
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Root } from "@modelcontextprotocol/server";
import {
  type ActionSummary,
  type Authority,
  type Catalog,
  type CodeAct,
  createCodeAct,
  type Journal,
  type ResumeOptions,
  type RunOptions,
  type RunResult,
} from "@x/codeact";
import { refuseUnknownOptions } from "@x/protocol";
import { unlessAborted } from "../abort.ts";
import type { Config } from "../config/config.ts";
import { stateFolder } from "../config/state-folder.ts";
import { warnOnStderr } from "../connect-servers.ts";
import { matchesAny } from "../policy/rule.ts";
import { journalCommand } from "../shell.ts";
import { ownAccess } from "../upstream/access.ts";
import { ServerSet } from "../upstream/server-set.ts";
import { serverOf } from "../upstream/server-tools.ts";
import { gatewayDescription } from "./description.ts";
import { boundToOrigin, originOf, type RunOrigin, recordedOrigin } from "./origins.ts";
import type { Session } from "./session.ts";

/** How long after the start a program that browses the catalog waits for slow servers. */
const BROWSE_PATIENCE_MS = 5_000;
const RETRY_PATIENCE_MS = 500;

export interface GatewayOptions {
  /** A SQLite path or a journal of your own. Default: a file in the user's state folder. */
  journal?: string | Journal;
  /** What the `codeact` command needs to be told to find a journal of your own. */
  journalFlag?: string;
  /** Roots for the servers, besides those of the connected clients. */
  roots?: Root[];
  warn?(message: string): void;
}

export function defaultJournal(): string {
  mkdirSync(stateFolder(), { recursive: true, mode: 0o700 });
  return join(stateFolder(), "journal.db");
}

/** A configuration's servers under its policy and a journal. Serve it with `serveStdio` or `serveHttp`, or call it. */
export function openGateway(config: Config, options: GatewayOptions = {}): Promise<Gateway> {
  refuseUnknownOptions<GatewayOptions>(options, { journal: true, journalFlag: true, roots: true, warn: true });
  return Gateway.open(config, options);
}

export class Gateway extends EventEmitter<{ change: [] }> {
  readonly config: Config;
  readonly servers: ServerSet;
  readonly warn: (message: string) => void;
  /** This configuration's view of the journal: other configurations' runs are out of its reach. */
  codeact!: CodeAct;
  #root!: CodeAct;
  readonly #options: GatewayOptions;
  readonly #origin: RunOrigin;
  readonly #startedAt = Date.now();
  readonly #sessions = new Map<string, Session>();
  /** The runs that a session is resuming, which it may not have started. */
  readonly #resumers = new Map<string, Session | undefined>();

  static async open(config: Config, options: GatewayOptions): Promise<Gateway> {
    const gateway = new Gateway(config, options);
    gateway.#root = await createCodeAct({
      journal: options.journal ?? defaultJournal(),
      tools: () => gateway.servers.tools,
      authority: gateway.#authority,
      mask: config.mask.length > 0 ? config.mask : undefined,
      limits: config.limits,
    });
    gateway.codeact = await gateway.#root.for(subjectOf(config.path));
    return gateway;
  }

  private constructor(config: Config, options: GatewayOptions) {
    super();
    this.setMaxListeners(0);
    this.config = config;
    this.warn = options.warn ?? warnOnStderr;
    this.#options = options;
    this.#origin = originOf(config);
    this.servers = new ServerSet(config, {
      access: (server) => ownAccess(config, server),
      adapt: (tool) => boundToOrigin(tool, this.#origin),
      roots: () => this.#roots(),
      warn: this.warn,
      onChange: () => this.emit("change"),
    });
  }

  /** What the model reads, as the servers are now. */
  async description(): Promise<string> {
    const catalog = await this.codeact.catalog();
    const pin = catalog.names.filter((name) => matchesAny(this.config.pin, name));
    const index = catalog.index({ pin, maxBytes: this.config.maxIndexBytes });
    return gatewayDescription(this.codeact.contract, this.servers.states, index);
  }

  /** Waits for the servers that a program needs, and no others. One that is down is tried again. */
  async prepareFor(code: string): Promise<void> {
    const named = this.servers.settle(({ config }) => code.includes(`${config.name}__`));
    if (!browses(code)) return named;
    const patience = this.#startedAt + BROWSE_PATIENCE_MS - Date.now();
    await Promise.all([
      named,
      this.servers.settle(({ status }) => status !== "down", patience),
      this.servers.settle(({ status }) => status === "down", RETRY_PATIENCE_MS),
    ]);
  }

  async run(code: string, options: Omit<RunOptions, "metadata"> = {}, session?: Session): Promise<RunResult> {
    await unlessAborted(this.prepareFor(code), options.signal);
    const roots = this.#roots();
    const metadata: RunOrigin = { ...this.#origin, session: session?.id, roots: roots.length > 0 ? roots : undefined };
    return this.codeact.run(code, { ...options, metadata });
  }

  /** Refuses while a server that the run waits on is down, because its approved actions would be lost as unknown tools. */
  async resume(runId: string, options: ResumeOptions = {}, session?: Session): Promise<RunResult> {
    const { code, actions, status } = await this.codeact.inspect(runId, { reveal: true });
    if (["paused", "running", "indeterminate"].includes(status)) {
      const used = new Set(actions.map(({ tool }) => serverOf(tool)));
      const ready = Promise.all([this.prepareFor(code), this.servers.settle(({ config }) => used.has(config.name))]);
      await unlessAborted(ready, options.signal);
      const waiting = actions.filter(({ status }) => status === "queued" || status === "running");
      const down = this.servers.states.find(
        ({ name, status }) => status === "down" && waiting.some(({ tool }) => serverOf(tool) === name),
      );
      if (down) throw new Error(`The run stays as it is, because the server "${down.name}" is down. ${down.reason}`);
    }
    this.#resumers.set(runId, session);
    return this.codeact.resume(runId, options).finally(() => this.#resumers.delete(runId));
  }

  /** Approves an action. `run` and `session` also cover its tool's later calls that are asked about for the same reason. */
  async approve(action: ActionSummary, scope: "once" | "run" | "session", by: string, session: Session): Promise<void> {
    const reason = scope === "session" ? "For the rest of the client's session." : undefined;
    const standing = await this.codeact.approve(action.actionId, {
      by,
      reason,
      scope: scope === "once" ? "action" : "run",
    });
    if (scope !== "session" || standing.decision !== "approved") return;
    const catalog = await this.codeact.catalog();
    if (catalog.has(action.tool)) session.grants.set(grantKey(catalog, action.tool, action.topic), action.actionId);
  }

  /** The `codeact` command that acts on this gateway's journal. */
  command(...words: string[]): string {
    const { journal, journalFlag = typeof journal === "string" ? resolve(journal) : undefined } = this.#options;
    return journalCommand(journalFlag, ...words);
  }

  join(session: Session): void {
    this.#sessions.set(session.id, session);
  }

  async leave(session: Session): Promise<void> {
    if (this.#sessions.delete(session.id) && session.roots.length > 0) await this.servers.rootsChanged();
  }

  /** Runs in progress stop so that they can be resumed, and their started writes get time to settle. Then the servers go. */
  async close(): Promise<void> {
    await this.#root.close().finally(() => this.servers.close());
  }

  #roots(): Root[] {
    const roots = [this.#options, ...this.#sessions.values()].flatMap((source) => source.roots ?? []);
    return [...new Map(roots.map((root) => [root.uri, root])).values()];
  }

  readonly #authority: Authority = async (request) => {
    const verdict = this.config.policy.decide(request);
    if (verdict.decision !== "ask") return verdict;
    const { runId, tool } = request;
    const startedBy = this.#sessions.get(recordedOrigin(request).session ?? "");
    const session = this.#resumers.has(runId) ? this.#resumers.get(runId) : startedBy;
    if (!session?.grants.size) return verdict;
    const given = session.grants.get(grantKey(await this.codeact.catalog(), tool, verdict.topic));
    return given ? { decision: "allow", reason: `It was approved for the client's session, on ${given}.` } : verdict;
  };
}

/** Whether a program may reach tools that it does not name. */
export function browses(code: string): boolean {
  return /\bcatalog\b|\btools\b(?!\s*(\.|\[\s*["']))/.test(code);
}

/** A tool that changes loses its approvals. */
function grantKey(catalog: Catalog, tool: string, topic = ""): string {
  return `${catalog.fingerprint(tool)} ${topic}`;
}

/** The subject of the runs of the configuration at a real path. */
export function subjectOf(path = "gateway"): string {
  return /^\P{Cc}{1,256}$/u.test(path) ? path : hash("sha256", path);
}
