import type { ToolDefinition } from "@x/protocol";
import { isIdentifier, quote } from "./text.ts";

const SEPARATOR = ", ";

export function bytesOfLine(line: string): number {
  return Buffer.byteLength(line) + 1;
}

/** One group's part of the index: a heading with a count, full lines, and one line of the remaining names. */
export class IndexGroup {
  readonly name: string;
  readonly #heading: string;
  readonly #tools: ToolDefinition[];
  readonly #lineOf: (tool: ToolDefinition) => string;
  readonly #upgraded = new Map<ToolDefinition, string>();
  /** Dearest first. Signatures are worked out only for a group that gets a turn. */
  #queue: { tool: ToolDefinition; line: string; cost: number }[] | undefined;
  #lineBytes = 0;
  #labelBytes: number;
  #showsNames = true;

  constructor(name: string, tools: ToolDefinition[], lineOf: (tool: ToolDefinition) => string) {
    this.name = name;
    this.#tools = tools;
    this.#lineOf = lineOf;
    const title = /^[\p{L}\p{N}_.@/-]+$/u.test(name) ? name : quote(name);
    this.#heading = `# ${title} (${tools.length} ${tools.length === 1 ? "tool" : "tools"})`;
    this.#labelBytes = tools.reduce((total, tool) => total + labelBytes(tool), 0);
  }

  get size(): number {
    return this.#tools.length;
  }

  get showsNames(): boolean {
    return this.#showsNames;
  }

  /** The line of names: the last has a line break in place of its separator. */
  get nameBytes(): number {
    return Math.max(0, this.#labelBytes - SEPARATOR.length + 1);
  }

  get bytes(): number {
    return bytesOfLine(this.#heading) + this.#lineBytes + (this.#showsNames ? this.nameBytes : 0);
  }

  /** Returns the bytes saved. */
  hideNames(): number {
    this.#showsNames = false;
    return this.nameBytes;
  }

  /** Returns the bytes spent. */
  showNames(): number {
    this.#showsNames = true;
    return this.nameBytes;
  }

  /** Gives a tool its full line if that fits in `room`, and returns the bytes spent. */
  upgrade(tool: ToolDefinition, room: number, line: string = this.#lineOf(tool)): number | undefined {
    const freed = this.#showsNames ? Math.min(labelBytes(tool), this.nameBytes) : 0;
    const cost = bytesOfLine(line) - freed;
    if (cost > room) return undefined;
    this.#upgraded.set(tool, line);
    this.#lineBytes += bytesOfLine(line);
    this.#labelBytes -= labelBytes(tool);
    return cost;
  }

  upgradeCheapest(room: number): number | undefined {
    this.#queue ??= this.#remaining()
      .map((tool) => {
        const line = this.#lineOf(tool);
        return { tool, line, cost: bytesOfLine(line) - labelBytes(tool) };
      })
      .sort((a, b) => a.cost - b.cost)
      .reverse();
    const next = this.#queue.pop();
    return next && this.upgrade(next.tool, room, next.line);
  }

  lines(): string[] {
    const names = this.#showsNames ? this.#remaining().map(label) : [];
    const full = this.#tools.flatMap((tool) => this.#upgraded.get(tool) ?? []);
    return [this.#heading, ...full, ...(names.length > 0 ? [names.join(SEPARATOR)] : [])];
  }

  #remaining(): ToolDefinition[] {
    return this.#tools.filter((tool) => !this.#upgraded.has(tool));
  }
}

/** A name that is no identifier is shown in the brackets that a call needs. */
function label({ name }: ToolDefinition): string {
  return isIdentifier(name) ? name : `[${quote(name)}]`;
}

function labelBytes(tool: ToolDefinition): number {
  return Buffer.byteLength(label(tool)) + SEPARATOR.length;
}
