- name: lists page titles
  code: |
    const res = await tools["notion__API-post-search"]({ query: "roadmap", filter: { property: "object", value: "page" }, page_size: 10 });
    return res.data.results.map(p => p.properties?.title?.title?.[0]?.plain_text ?? "(untitled)");
  replies:
    notion__API-post-search: [{ results: [{ properties: { title: { title: [{ plain_text: Q3 }] } } }, {}] }]
  result: [Q3, (untitled)]

- name: pages with an async generator
  code: |
    async function* rows(data_source_id: string) {
      let start_cursor: string | undefined;
      do {
        const { data } = await tools["notion__API-query-data-source"]({ data_source_id, ...(start_cursor && { start_cursor }) });
        yield* data.results;
        start_cursor = data.has_more ? data.next_cursor : undefined;
      } while (start_cursor);
    }
    const ids: string[] = [];
    for await (const row of rows("d1")) ids.push(row.id);
    ids;
  replies:
    notion__API-query-data-source:
      - { results: [{ id: a }], has_more: true, next_cursor: n }
      - { results: [{ id: b }], has_more: false }
  result: [a, b]

- name: appends paragraphs from a helper
  code: |
    const paragraph = (content) => ({ type: "paragraph", paragraph: { rich_text: [{ type: "text", text: { content } }] } });
    const reply = await tools["notion__API-patch-block-children"]({ block_id: "b1", children: ["One", "Two"].map(paragraph) });
    return reply.data.results.length;
  replies:
    notion__API-patch-block-children: [{ results: [{}, {}] }]
  result: 2

- name: flattens nested blocks
  code: |
    const notion = (name, args) => tools["notion__API-" + name](args).then(r => r.data);
    async function outline(id, depth = 0) {
      const lines = [];
      for (const block of (await notion("get-block-children", { block_id: id })).results) {
        lines.push("  ".repeat(depth) + block.type);
        if (block.has_children) lines.push(...await outline(block.id, depth + 1));
      }
      return lines;
    }
    return await outline("root");
  replies:
    notion__API-get-block-children:
      - { results: [{ id: t, type: toggle, has_children: true }] }
      - { results: [{ id: p, type: paragraph }] }
  result: [toggle, "  paragraph"]

- name: archives pages in batches
  code: |
    const ids = ["a", "b", "c"];
    let done = 0;
    for (let i = 0; i < ids.length; i += 2) {
      await Promise.all(ids.slice(i, i + 2).map(page_id => tools["notion__API-patch-page"]({ page_id, in_trash: true }).then(() => done++)));
      await sleep(5);
    }
    return `${done} archived`;
  result: 3 archived

- name: a name with hyphens and a keyword after a dot
  code: |
    await tools.notion__API-delete-a-block({ block_id: "b1" });
  error: { kind: unknown_tool, line: 1, hint: 'tools["notion__API-delete-a-block"]' }

- name: underscores for hyphens
  code: |
    const me = await tools.notion__API_get_self({});
    return me.data;
  error: { kind: unknown_tool, line: 1, hint: notion__API-get-self }

- name: a property that the page does not have
  code: |
    const { data } = await tools["notion__API-retrieve-a-page"]({ page_id: "p1" });
    const title = data.properties.Name.title[0].plain_text;
    return title;
  replies:
    notion__API-retrieve-a-page: [{ properties: { Task: { title: [] } } }]
  error: { kind: runtime, line: 2, hint: "`data.properties.Name` has no value" }

- name: a loop over the whole payload
  code: |
    const users = await tools["notion__API-get-users"]({});
    for (const user of users.data) {
      console.log(user.name);
    }
  replies:
    notion__API-get-users: [{ results: [], has_more: false }]
  error: { kind: runtime, line: 2, hint: "`users.data` is not an array" }
