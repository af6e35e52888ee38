- name: pages through open pull requests
  code: |
    const all = [];
    for (let page = 1; ; page++) {
      const { data } = await tools.github__list_pull_requests({ owner: "acme", repo: "shop", state: "open", page, perPage: 2 });
      all.push(...data);
      if (data.length < 2) break;
    }
    return all.filter(pr => !pr.draft).map(pr => `#${pr.number}`);
  replies:
    github__list_pull_requests: [[{ number: 1 }, { number: 2, draft: true }], [{ number: 3 }]]
  result: ["#1", "#3"]

- name: follows a cursor with an input built in steps
  code: |
    const counts = {};
    let cursor = null;
    do {
      const params = { owner: "acme", repo: "shop", state: "OPEN" };
      if (cursor) params.after = cursor;
      const res = await tools.github__list_issues(params);
      for (const issue of res.data.issues) {
        for (const label of issue.labels ?? []) counts[label] = (counts[label] || 0) + 1;
      }
      cursor = res.data.pageInfo.hasNextPage ? res.data.pageInfo.endCursor : null;
    } while (cursor);
    counts
  replies:
    github__list_issues:
      - { issues: [{ labels: [bug, ui] }, {}], pageInfo: { hasNextPage: true, endCursor: c1 } }
      - { issues: [{ labels: [bug] }], pageInfo: { hasNextPage: false } }
  result: { bug: 2, ui: 1 }

- name: counts each state from a list of strings
  code: |
    const out = {};
    for (const state of ["open", "closed"]) {
      out[state] = (await tools.github__list_pull_requests({ owner: "acme", repo: "shop", state })).data.length;
    }
    return out;
  replies:
    github__list_pull_requests: [[{}, {}], [{}]]
  result: { open: 2, closed: 1 }

- name: typed review summary in a fence with prose
  code: |
    I'll fetch the pull request's files and add up the changes.

    ```typescript
    interface ChangedFile { filename: string; additions: number; deletions: number }
    const repo = { owner: "acme", repo: "shop" } as const;
    const files = (await tools.github__pull_request_read({ ...repo, method: "get_files", pullNumber: 8 })).data as ChangedFile[];
    const churn = files.reduce<number>((sum, f) => sum + f.additions + f.deletions, 0);
    return { files: files.length, churn };
    ```

    This doesn't change anything.
  replies:
    github__pull_request_read:
      [[{ filename: a.ts, additions: 3, deletions: 1 }, { filename: b.ts, additions: 5, deletions: 0 }]]
  result: { files: 2, churn: 9 }

- name: closes stale issues from main with a catch
  code: |
    async function main() {
      const cutoff = new Date("2024-01-01");
      const { data: { items } } = await tools.github__search_issues({ query: "repo:acme/shop is:open" });
      const stale = items.filter((i) => new Date(i.updated_at) < cutoff);
      for (const { number } of stale) {
        await tools.github__issue_write({ method: "update", owner: "acme", repo: "shop", issue_number: number, state: "closed", state_reason: "not_planned" });
      }
      console.log(`Closed ${stale.length}`);
    }

    main().catch(console.error);
  replies:
    github__search_issues:
      [
        {
          items: [{ number: 4, updated_at: "2023-05-01T00:00:00Z" }, { number: 9, updated_at: "2024-06-01T00:00:00Z" }],
        },
      ]
  outputs: [Closed 1]
  calls: 2

- name: tolerates repositories without a release
  code: |
    const repos = ["shop", "docs"];
    const settled = await Promise.allSettled(repos.map(repo => tools.github__get_latest_release({ owner: "acme", repo })));
    return Object.fromEntries(settled.map((s, i) => [repos[i], s.status === "fulfilled" ? s.value.data.tag_name : s.reason.message]));
  replies:
    github__get_latest_release: [{ tag_name: v2.1.0 }, { fails: Not Found }]
  result: { shop: v2.1.0, docs: Not Found }

- name: branch, commit and pull request
  code: |
    const base = { owner: "acme", repo: "shop" };
    const branch = "docs/notice";
    await tools.github__create_branch({ ...base, branch });
    await tools.github__push_files({ ...base, branch, message: "Add notice", files: [{ path: "NOTICE", content: input.notice }] });
    const pr = await tools.github__create_pull_request({ ...base, head: branch, base: "main", title: "Add notice", draft: true });
    return pr.data.url;
  input: { notice: "Copyright `acme` ${year}" }
  replies:
    github__create_pull_request: [{ url: "https://example.com/pull/12" }]
  result: https://example.com/pull/12

- name: retries with a growing delay
  code: |
    async function withRetry<T>(fn: () => Promise<T>, attempts = 3): Promise<T> {
      for (let i = 0; ; i++) {
        try { return await fn(); }
        catch (e: any) {
          if (e.kind !== "tool_error" || i === attempts - 1) throw e;
          await new Promise(r => setTimeout(r, 2 ** i));
        }
      }
    }
    const me = await withRetry(() => tools.github__get_me());
    me.data.login;
  replies:
    github__get_me: [{ fails: rate limited }, { login: octo }]
  result: octo

- name: ranks authors with a map
  code: |
    export default async function () {
      const commits = await tools.github__list_commits({ owner: "acme", repo: "shop", since: new Date(Date.now() - 7 * 864e5).toISOString() });
      const byAuthor = new Map<string, number>();
      commits.data.forEach((c: any) => byAuthor.set(c.author?.login ?? "unknown", (byAuthor.get(c.author?.login ?? "unknown") ?? 0) + 1));
      return [...byAuthor].sort(([, a], [, b]) => b - a);
    }
  replies:
    github__list_commits: [[{ author: null }, { author: { login: kai } }, { author: { login: kai } }]]
  result: [[kai, 2], [unknown, 1]]

- name: severity as an enum
  code: |
    enum Severity { High = "high", Critical = "critical" }
    const totals: Partial<Record<Severity, number>> = {};
    for (const severity of [Severity.High, Severity.Critical]) {
      const { data } = await tools.github__list_dependabot_alerts({ owner: "acme", repo: "shop", severity });
      totals[severity] = data.length;
    }
    return totals;
  replies:
    github__list_dependabot_alerts: [[{}, {}], []]
  result: { high: 2, critical: 0 }

- name: a client class with parameter properties
  code: |
    class Repo {
      constructor(private readonly owner: string, private readonly repo: string) {}
      async branches(): Promise<string[]> {
        const reply = await tools.github__list_branches({ owner: this.owner, repo: this.repo });
        return reply.data.map((b: { name: string }) => b.name);
      }
    }
    await new Repo("acme", "shop").branches()
  replies:
    github__list_branches: [[{ name: main }, { name: next }]]
  result: [main, next]

- name: decodes a file and reads it defensively
  code: |
    let file = await tools.github__get_file_contents({ owner: "acme", repo: "shop", path: "package.json" });
    file = file.data ?? file;
    const text = file.encoding === "base64" ? atob(file.content) : file.content;
    return JSON.parse(text).version;
  replies:
    github__get_file_contents: [{ encoding: base64, content: eyJ2ZXJzaW9uIjoiMS4yLjMifQ== }]
  result: 1.2.3

- name: merges only when checks pass
  code: |
    (async () => {
      const args = { owner: "acme", repo: "shop", pullNumber: 5 };
      const [status, reviews] = await Promise.all([
        tools.github__pull_request_read({ ...args, method: "get_status" }),
        tools.github__pull_request_read({ ...args, method: "get_reviews" }),
      ]);
      if (status.data.state !== "success" || !reviews.data.some(r => r.state === "APPROVED")) return "not ready";
      await tools.github__merge_pull_request({ ...args, merge_method: reviews.data.length > 1 ? "merge" : "squash" });
      return "merged";
    })();
  replies:
    github__pull_request_read: [{ state: success }, [{ state: APPROVED }]]
  result: merged

- name: picks tools by a computed name
  code: |
    const found = {};
    for (const kind of ["users", "orgs"]) {
      const r = await tools[`github__search_${kind}`]({ query: "acme" });
      found[kind] = r.data?.total_count ?? r.total_count ?? 0;
    }
    return found;
  replies:
    github__search_users: [{ total_count: 4 }]
    github__search_orgs: [{ total_count: 1 }]
  result: { users: 4, orgs: 1 }

- name: formats star counts
  code: |
    const { data } = await tools.github__search_repositories({ query: "topic:mcp", sort: "stars", order: "desc", perPage: 2 });
    data.items.map((r, i) => `${i + 1}. ${r.full_name} (${r.stargazers_count.toLocaleString("en-US")})`).join("\n")
  replies:
    github__search_repositories:
      [{ items: [{ full_name: a/b, stargazers_count: 12400 }, { full_name: c/d, stargazers_count: 980 }] }]
  result: "1. a/b (12,400)\n2. c/d (980)"

- name: a misspelt tool after a write
  code: |
    await tools.github__create_issue({ owner: "acme", repo: "shop", title: "Flaky test" });
    return await tools.github__list_issue({ owner: "acme", repo: "shop" });
  error: { kind: unknown_tool, line: 2, hint: github__list_issues }
  calls: 0

- name: the server as a namespace
  code: |
    const me = await tools.github.get_me();
    return me.data.login;
  error: { kind: unknown_tool, line: 1, hint: tools.github__get_me( }

- name: the REST spelling of a state
  code: |
    const { data } = await tools.github__list_issues({
      owner: "acme",
      repo: "shop",
      state: "open",
    });
    return data;
  error: { kind: invalid_input, line: 1, hint: OPEN }
  check: { kind: invalid_input, line: 4, hint: Did you mean "OPEN"? }

- name: snake case for a camel case field
  code: |
    const pr = await tools.github__pull_request_read({ method: "get", owner: "acme", repo: "shop", pull_number: 8 });
    return pr.data.title;
  error: { kind: invalid_input, line: 1, hint: pullNumber }
  check: { kind: invalid_input, line: 1, hint: Did you mean "pullNumber"? }

- name: an issue number taken from a URL as text
  code: |
    const url = "https://example.com/acme/shop/issues/42";
    const [owner, repo, , number] = new URL(url).pathname.slice(1).split("/");
    await tools.github__add_issue_comment({ owner, repo, issue_number: url.split("/").pop(), body: `Seen ${number}` });
  error: { kind: invalid_input, line: 3, hint: issue_number }
  check: { kind: invalid_input, line: 3, hint: must be number }

- name: owner and repository in one field
  code: |
    const branches = await tools.github__list_branches({ repo: "acme/shop" });
    return branches.data;
  error: { kind: invalid_input, line: 1, hint: owner }
  check: { kind: invalid_input, line: 1, hint: '"owner" is missing' }

- name: items read from the reply
  code: |
    const result = await tools.github__search_code({ query: "TODO repo:acme/shop" });
    return result.items.map(i => i.path);
  replies:
    github__search_code: [{ items: [{ path: a.ts }] }]
  error: { kind: runtime, line: 2, hint: .data.items }
  check: { kind: runtime, line: 2, hint: result.data.items }

- name: an object taken for an array
  code: |
    const { data: issues } = await tools.github__list_issues({ owner: "acme", repo: "shop" });
    const titles = issues
      .filter(i => i.comments > 3)
      .map(i => i.title);
    return titles;
  replies:
    github__list_issues: [{ issues: [], totalCount: 0 }]
  error: { kind: runtime, line: 3, hint: "`issues` has no method `filter`" }

- name: an assignee that is null
  code: |
    const { data } = await tools.github__list_pull_requests({ owner: "acme", repo: "shop" });
    return data.map((pr: any): string => pr.user.login + " -> " + pr.assignee.login);
  replies:
    github__list_pull_requests: [[{ user: { login: kai }, assignee: null }]]
  error: { kind: runtime, line: 2, hint: "`pr.assignee` has no value" }

- name: Buffer for base64
  code: |
    const f = await tools.github__get_file_contents({ owner: "acme", repo: "shop", path: "README.md" });
    return Buffer.from(f.data.content, "base64").toString("utf8");
  replies:
    github__get_file_contents: [{ content: aGk= }]
  error: { kind: runtime, line: 2, hint: atob }
  check: { kind: runtime, line: 2, hint: atob }

- name: a workflow file in a template literal
  code: |
    await tools.github__create_or_update_file({
      owner: "acme", repo: "shop", branch: "main", path: ".github/workflows/ci.yml", message: "Add CI",
      content: `env:
      TOKEN: ${{ secrets.TOKEN }}
    `,
    });
  error: { kind: syntax, line: 4, hint: keep it as text }

- name: await in a plain callback
  code: |
    const numbers = [1, 2];
    numbers.forEach(n => {
      await tools.github__add_issue_comment({ owner: "acme", repo: "shop", issue_number: n, body: "Ping" });
    });
  error: { kind: syntax, line: 3, hint: for...of }

- name: the REST API through fetch
  code: |
    const res = await fetch("https://example.com/repos/acme/shop");
    return (await res.json()).stargazers_count;
  error: { kind: syntax, line: 1, hint: Use tools }
