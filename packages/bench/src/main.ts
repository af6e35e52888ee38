import { spawnSync } from "node:child_process";
import { globSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { basename, join } from "node:path";

// isolated-vm needs Node's start-up snapshot to be off.
const FLAGS = ["--expose-gc", "--no-node-snapshot", "--no-warnings"];

const suites = globSync(join(import.meta.dirname, "suites/*.ts")).sort();
const nameOf = (file: string): string => basename(file, ".ts");
const wanted = process.argv.slice(2).filter((argument) => argument !== "--");

const unknown = wanted.find((name) => !suites.map(nameOf).includes(name));
if (unknown) throw new Error(`No suite is named "${unknown}". The suites are ${suites.map(nameOf).join(", ")}.`);

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
for (const file of suites.filter((each) => wanted.length === 0 || wanted.includes(nameOf(each)))) {
  console.log(`\n## ${nameOf(file)}\n`);
  // A process for each suite keeps one's threads and garbage out of the next one's figures.
  if (spawnSync(process.execPath, [...FLAGS, file], { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
