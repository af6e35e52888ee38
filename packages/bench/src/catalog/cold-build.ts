// Run as a process of its own, so that no cache is warm. It prints the milliseconds for a catalog of the given size.
import { Catalog } from "@x/catalog";
import type { ToolDefinition } from "@x/protocol";
import { loadCorpus } from "../../../catalog/test/corpus.ts";
import { timeMs } from "../measure.ts";

const { tools } = await loadCorpus();

/** The corpus over and over, with every schema made different so that copies share no work. */
function copies(count: number, label: string): ToolDefinition[] {
  return Array.from({ length: count }, (_, index) => {
    const tool = structuredClone(tools[index % tools.length] as ToolDefinition);
    const copy = `${label}${Math.floor(index / tools.length)}`;
    const inputSchema = { ...tool.inputSchema, $comment: `${label}${index}` };
    return { ...tool, name: `${copy}_${tool.name}`, group: `${copy}_${tool.group}`, inputSchema };
  });
}

function build(definitions: ToolDefinition[]): void {
  const catalog = new Catalog(definitions);
  catalog.index();
  catalog.search("read the contents of a file");
}

// Without a warm-up, loading and compiling code would pad the smaller figure and flatter the ratio.
build(copies(1_000, "warm"));
const definitions = copies(Number(process.argv[2]), "copy");
globalThis.gc?.();
console.log(await timeMs(() => build(definitions)));
