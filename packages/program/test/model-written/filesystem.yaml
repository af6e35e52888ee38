- name: reads a version from a manifest
  code: |
    const { data } = await tools.filesystem__read_text_file({ path: "/app/package.json" });
    JSON.parse(data.content).version
  replies:
    filesystem__read_text_file: [{ content: '{"version":"3.0.1"}' }]
  result: 3.0.1

- name: parses a listing
  code: |
    ```js
    const listing = await tools.filesystem__list_directory({ path: "/app" });
    const entries = listing.data.content.split("\n").map(line => {
      const [, type, name] = line.match(/^\[(FILE|DIR)\] (.+)$/) || [];
      return { type, name };
    });
    return Object.groupBy(entries, e => e.type).FILE.map(e => e.name);
    ```
  replies:
    filesystem__list_directory: [{ content: "[DIR] src\n[FILE] a.md\n[FILE] b.md" }]
  result: [a.md, b.md]

- name: sums a CSV column and writes a report
  code: |
    const csv = (await tools.filesystem__read_text_file({ path: "/data/sales.csv" })).data.content;
    const [header, ...rows] = csv.trim().split(/\r?\n/).map(l => l.split(","));
    const col = header.indexOf("amount");
    const total = rows.reduce((s, r) => s + parseFloat(r[col]), 0);
    const money = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" }).format(total);
    await tools.filesystem__write_file({ path: "/data/total.txt", content: money });
    return money;
  replies:
    filesystem__read_text_file: [{ content: "id,amount\r\n1,1200.5\r\n2,34\r\n" }]
  result: $1,234.50

- name: finds TODO lines in parallel
  code: |
    async () => {
      const found = await tools.filesystem__search_files({ path: "/app", pattern: "**/*.ts", excludePatterns: ["node_modules"] });
      const hits = await Promise.all(found.data.content.split("\n").filter(Boolean).map(async (path) => {
        const { data: { content } } = await tools.filesystem__read_text_file({ path });
        return content.split("\n").flatMap((text, i) => text.includes("TODO") ? [`${path}:${i + 1}`] : []);
      }));
      return hits.flat();
    }
  replies:
    filesystem__search_files: [{ content: "/app/a.ts\n/app/b.ts" }]
    filesystem__read_text_file: [{ content: "x\n// TODO" }, { content: y }]
  result: ["/app/a.ts:2"]

- name: creates a file only if it is missing
  code: |
    let existed = true;
    try {
      await tools.filesystem__get_file_info({ path: "/app/.env" });
    } catch (err) {
      if (!/ENOENT/.test(err.message)) throw err;
      existed = false;
      await tools.filesystem__write_file({ path: "/app/.env", content: `PORT=\${PORT:-80}\n` });
    }
    ({ existed })
  replies:
    filesystem__get_file_info: [{ fails: "ENOENT: no such file" }]
  result: { existed: false }

- name: edits from pairs
  code: |
    type Edit = { oldText: string; newText: string };
    const renames = { colour: "color", centre: "center" } satisfies Record<string, string>;
    const edits: Edit[] = Object.entries(renames).map(([oldText, newText]) => ({ oldText, newText }));
    const preview = await tools.filesystem__edit_file({ path: "/app/style.css", edits, dryRun: true });
    return preview.data!.content.split("\n").length;
  replies:
    filesystem__edit_file: [{ content: "-colour\n+color" }]
  result: 2

- name: walks a tree recursively
  code: |
    const tree = JSON.parse((await tools.filesystem__directory_tree({ path: "/app" })).data.content);
    count(tree);

    function count(nodes) {
      return nodes.reduce((n, node) => n + (node.children ? count(node.children) : 1), 0);
    }
  replies:
    filesystem__directory_tree: [{ content: '[{"name":"a"},{"name":"src","children":[{"name":"b"},{"name":"c"}]}]' }]
  result: 3

- name: moves files with destructured tools
  code: |
    const { filesystem__create_directory: mkdir, filesystem__move_file: mv } = tools;
    await mkdir({ path: "/logs/old" });
    for (const name of input.names) await mv({ source: `/logs/${name}`, destination: `/logs/old/${name}` });
    console.info("moved " + input.names.length);
  input: { names: [a.log, b.log] }
  outputs: [moved 2]
  calls: 3

- name: shadows input and counts bytes
  code: |
    const input = await tools.filesystem__read_text_file({ path: "/notes/é.txt", head: 1 });
    return new TextEncoder().encode(input.data.content).length;
  replies:
    filesystem__read_text_file: [{ content: café }]
  result: 5

- name: writes Markdown that holds a fence
  code: |
    const doc = `# Usage

    \`\`\`sh
    npm start
    \`\`\`
    `;
    await tools.filesystem__write_file({ path: "/app/README.md", content: doc });
    return doc.split("\n")[2];
  result: "```sh"

- name: a main that is never called
  code: |
    const ROOT = "/app";

    async function main(): Promise<string[]> {
      const { data } = await tools.filesystem__list_allowed_directories({});
      return data.content.split("\n").filter((dir: string) => dir.startsWith(ROOT));
    }
  replies:
    filesystem__list_allowed_directories: [{ content: "/app\n/tmp" }]
  result: [/app]

- name: Node's fs module
  code: |
    const fs = require("fs");
    return fs.readFileSync("/app/a.txt", "utf8");
  error: { kind: syntax, line: 1, hint: Use tools }

- name: an import of path
  code: |
    ```ts
    import path from "node:path";
    await tools.filesystem__create_directory({ path: path.join("/app", "out") });
    ```
  error: { kind: syntax, line: 2, hint: import path from }

- name: the payload taken for its text
  code: |
    const file = await tools.filesystem__read_text_file({ path: "/app/a.txt" });
    return file.data.split("\n").length;
  replies:
    filesystem__read_text_file: [{ content: "a\nb" }]
  error: { kind: runtime, line: 2, hint: "`file.data` has no method `split`" }
  check: { kind: runtime, line: 2, hint: '"content"' }

- name: a listing taken for an array
  code: |
    const { data } = await tools.filesystem__list_directory({ path: "/app" });
    return data.content.filter(entry => entry.endsWith(".md"));
  replies:
    filesystem__list_directory: [{ content: "[FILE] a.md" }]
  error: { kind: runtime, line: 2, hint: "no method `filter`" }
  check: { kind: runtime, line: 2, hint: is string }

- name: a read without await
  code: |
    const config = tools.filesystem__read_text_file({ path: "/app/config.json" });
    return JSON.parse(config.data.content);
  replies:
    filesystem__read_text_file: [{ content: "{}" }]
  error: { kind: runtime, line: 2, hint: "`await` is missing" }
  check: { kind: runtime, line: 2, hint: "`await` is missing" }

- name: a helper without await
  code: |
    async function lines(path) {
      return (await tools.filesystem__read_text_file({ path })).data.content.split("\n");
    }
    const errors = lines("/logs/app.log").filter(l => l.includes("ERROR"));
    return errors;
  replies:
    filesystem__read_text_file: [{ content: ERROR one }]
  error: { kind: runtime, line: 4, hint: "`await` is missing" }
  check: { kind: runtime, line: 4, hint: "`await` is missing" }

- name: positional arguments
  code: |
    await tools.filesystem__write_file("/app/a.txt", "hello");
  error: { kind: invalid_input, line: 1, hint: object }
  check: { kind: invalid_input, line: 1, hint: "must be { path: string" }

- name: an object as a file's content
  code: |
    const settings = { theme: "dark" };
    await tools.filesystem__write_file({ path: "/app/settings.json", content: settings });
  error: { kind: invalid_input, line: 2, hint: content }
  check: { kind: invalid_input, line: 2, hint: "`content` must be string" }

- name: the home folder from the environment
  code: |
    const dir = `${process.env.HOME}/Downloads`;
    return (await tools.filesystem__list_directory({ path: dir })).data;
  error: { kind: runtime, line: 1, hint: "`input`" }
  check: { kind: runtime, line: 1, hint: "no `process`" }

- name: a Windows path with single backslashes
  code: |
    return await tools.filesystem__read_text_file({ path: "C:\users\kai\notes.txt" });
  error: { kind: syntax, line: 1, hint: for a backslash }

- name: a program that was cut off
  code: |
    const names = ["a", "b"];
    for (const name of names) {
      await tools.filesystem__create_directory({ path: "/app/" + name });
  error: { kind: syntax, line: 2, hint: never closed }
  calls: 0
