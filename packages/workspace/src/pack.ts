import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { publicPackages, WORKSPACE_ROOT } from "./manifests.ts";

const destination = resolve(process.argv[2] ?? join(WORKSPACE_ROOT, "release"));
if (!process.argv[2]) rmSync(destination, { recursive: true, force: true });

for (const { name, directory } of publicPackages(WORKSPACE_ROOT)) {
  // Unlike npm, pnpm turns `workspace:` ranges into real ones and adds the workspace's licence.
  execFileSync("pnpm", ["pack", "--pack-destination", destination], { cwd: directory });
  console.log(`Packed ${name}`);
}
