import { once } from "node:events";
import { globSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { remoteServer } from "../../../mcp/test/remote-server.ts";
import { connect } from "../../test/client.ts";
import { newUser, until } from "../../test/user.ts";

const WRITE = "await tools.hosted__write(); return (await tools.hosted__whoami()).data.authorization";

async function hosted(context) {
  const [user, remote] = [newUser(context), await remoteServer({ oauth: true })];
  const config = user.write(
    "codeact.json",
    JSON.stringify({ mcpServers: { hosted: { url: remote.url } }, policy: { allow: ["*"] } }),
  );
  async function login(browser = (address) => fetch(address)) {
    const child = user.start(["login", "hosted", "--no-browser"]);
    const exited = once(child, "close");
    let said = "";
    child.stderr.on("data", (chunk) => {
      said += chunk;
    });
    await browser(await until(() => new URL(/http:\S+(?=\n)/.exec(said)?.[0] ?? said)));
    return { code: (await exited)[0], said };
  }
  const stored = (pattern) => globSync(`${user.home}/.local/state/codeact/${pattern}`);
  return { user, remote, config, login, stored };
}

test("a running gateway names the command to sign in, works after it, and stops after logout", async (context) => {
  const { user, remote, config, login, stored } = await hosted(context);
  const gateway = await connect(user, config);
  expect((await gateway.execute(WRITE)).text).toContain(`codeact login hosted --config ${config}`);

  const { code, said } = await login();
  const done = await gateway.execute(WRITE);
  expect([code, done.status, remote.writes.length]).toEqual([0, "completed", 1]);
  expect([...stored("tokens"), ...stored("tokens/*")].map((path) => statSync(path).mode & 0o777)).toEqual([
    0o700, 0o600,
  ]);
  const seen = [
    said,
    done.text,
    gateway.stderr(),
    ...stored("journal.db*").map((path) => readFileSync(path, "latin1")),
  ].join();
  expect([seen.includes("Bearer [secret]"), remote.issued.filter((token) => seen.includes(token))]).toEqual([true, []]);

  expect([await user.json(["logout", "hosted"]), stored("tokens/*")]).toEqual([{ server: "hosted", erased: true }, []]);
  const refused = await gateway.execute(WRITE);
  expect([refused.status, refused.text]).toEqual([
    "failed",
    expect.stringMatching(/codeact login hosted.*Writes that never started/s),
  ]);
});

test("two gateways share one refresh, and a grant that was revoked asks for a new sign-in", async (context) => {
  const { user, remote, config, login } = await hosted(context);
  await login();
  const gateways = [await connect(user, config), await connect(user, config, { sdk: "v1" })];
  const code = "await Promise.all([1, 2, 3].map((n) => tools.hosted__write({ n, by: input })))";
  const statuses = async () =>
    (await Promise.all(gateways.map(({ execute }, index) => execute(code, index)))).map(({ status }) => status);
  await statuses();
  remote.expireTokens();
  expect([await statuses(), remote.refreshes, remote.writes.length]).toEqual([["completed", "completed"], 1, 12]);
  remote.revoke();
  expect([await statuses(), remote.writes.length]).toEqual([["failed", "failed"], 12]);
  await login();
  expect(await statuses()).toEqual(["completed", "completed"]);
});

test("an answer to another sign-in is ignored, and a refusal is reported", async (context) => {
  const { login, stored, user } = await hosted(context);
  const { code, said } = await login(async ({ searchParams }) => {
    const back = searchParams.get("redirect_uri");
    expect((await fetch(`${back}?code=1&state=other`)).status).toBe(400);
    await fetch(`${back}?error=access_denied&state=${searchParams.get("state")}`);
  });
  expect([code, said, stored("tokens/*")]).toEqual([2, expect.stringContaining("access_denied"), []]);
  expect((await user.codeact(["login", "nope"])).stderr).toContain("The remote servers are: hosted.");
});
