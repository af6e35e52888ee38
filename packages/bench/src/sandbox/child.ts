/** Measures one contender in a process of its own: `child.ts NAME first` or `child.ts NAME memory RUNS`. */
import { setTimeout as delay } from "node:timers/promises";
import { CONTENDERS, type ContenderName } from "./contenders.ts";

const [name, measure, runs] = process.argv.slice(2) as [ContenderName, "first" | "memory", string];

async function firstResultMs(): Promise<number> {
  const start = performance.now();
  const run = await CONTENDERS[name]({});
  if ((await run("return 1+1")) !== 2) throw new Error("Wrong answer");
  return performance.now() - start;
}

async function mebibytesPerWaitingRun(count: number): Promise<number> {
  const gate = Promise.withResolvers<number>();
  let arrived = (): void => {};
  const run = await CONTENDERS[name]({
    wait: () => {
      arrived();
      return gate.promise;
    },
  });
  await run("return 1");
  const settledRss = async (): Promise<number> => {
    globalThis.gc?.();
    await delay(500);
    return process.memoryUsage.rss();
  };

  const before = await settledRss();
  const results: Promise<unknown>[] = [];
  while (results.length < count) {
    await new Promise<void>((resolve, reject) => {
      arrived = resolve;
      results.push(run("return await tools.wait({})").catch(reject));
    });
  }
  const after = await settledRss();
  gate.resolve(7);
  if ((await Promise.all(results)).some((value) => value !== 7)) throw new Error("Wrong answer");
  return (after - before) / count / 2 ** 20;
}

console.log(measure === "first" ? await firstResultMs() : await mebibytesPerWaitingRun(Number(runs)));
process.exit();
