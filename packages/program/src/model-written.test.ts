import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Catalog, validateInput } from "@x/catalog";
import { CodeActError, type ErrorInfo, isJsonObject, type Json } from "@x/protocol";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { loadCorpus } from "../../catalog/test/corpus.ts";
import { optionsFor } from "../test/host.ts";
import { type Answer, run } from "../test/run.ts";
import { explainError, prepareProgram, typeCheck } from "./index.ts";

interface Expected {
  kind: string;
  line?: number;
  hint: string;
}

interface Sample {
  name: string;
  code: string;
  input?: Json;
  replies?: Record<string, Json[]>;
  result?: Json;
  outputs?: Json[];
  calls?: number;
  error?: Expected;
  check?: Expected;
}

const files = globSync(join(import.meta.dirname, "../test/model-written/*.yaml")).map((file) => ({
  group: basename(file, ".yaml"),
  samples: parse(readFileSync(file, "utf8")) as Sample[],
}));
const { tools } = await loadCorpus();
const catalog = new Catalog(tools);
const options = optionsFor(catalog);

function answersFor({ replies = {} }: Sample): Answer {
  const queues = structuredClone(replies);
  return async (name, input) => {
    if (name === "catalog.search") return catalog.search(input.query, input.options);
    if (name === "catalog.describe") return catalog.describe(input.name);
    validateInput(catalog.definition(name)?.inputSchema ?? {}, input);
    const queue = queues[name] ?? ["ok"];
    const data = queue.length > 1 ? queue.shift() : queue[0];
    if (isJsonObject(data) && data.fails) throw new CodeActError({ kind: "tool_error", message: String(data.fails) });
    return data;
  };
}

function expectToTeach(error: ErrorInfo | undefined, advice: string | undefined, { hint, ...fields }: Expected) {
  expect(error).toMatchObject(fields);
  expect(`${error?.message}\n${advice}`).toContain(hint);
}

test("there are 100 different programs", () => {
  expect(new Set(files.flatMap(({ samples }) => samples.map(({ code }) => code))).size).toBe(100);
});

for (const { group, samples } of files) {
  const hasTools = Boolean(process.env.CODEACT_CORPUS) || tools.some((tool) => tool.group === group);
  describe.runIf(hasTools)(group, () => {
    test.each(samples)("$name", async (sample) => {
      const { code } = sample;
      const { value, outputs, error, calls } = await run(code, answersFor(sample), options, sample.input);
      if (sample.error) expectToTeach(error, error && explainError(error, code), sample.error);
      else expect({ error, value, outputs }).toEqual({ value: sample.result, outputs: sample.outputs ?? [] });
      if (sample.calls !== undefined) expect(calls).toHaveLength(sample.calls);

      const findings = await typeCheck(code, options);
      if (sample.check) expectToTeach(findings[0], "", sample.check);
      else expect(findings).toEqual(prepareProgram(code, options).error ? [error] : []);
    });
  });
}
