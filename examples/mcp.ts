import { createCodeAct } from "@x/codeact";
import { connectServers } from "@x/mcp";
import { officialServer } from "./demo/official-server.ts";

const servers = connectServers({
  mcpServers: { files: officialServer("filesystem", import.meta.dirname) },
  policy: { deny: ["files__move_file"] },
});
const codeact = await createCodeAct({ journal: ":memory:", tools: servers.tools });

const result = await codeact.run(`
  const { data } = await tools.files__read_text_file({ path: "package.json" });
  return JSON.parse(data.content).name;
`);
console.log(result.text);
await codeact.close();
await servers.close();
