- name: searches and scrapes the first results
  code: |
    const search = await tools.brave_search__brave_web_search({ query: "quickjs wasm", count: 2, safesearch: "strict" });
    const results = Array.isArray(search.data) ? search.data : search.data.web?.results ?? [];
    const pages = await Promise.all(results.map(({ url }) =>
      tools.firecrawl__firecrawl_scrape({ url, formats: ["markdown"], onlyMainContent: true }).catch(() => null)));
    return pages.map(p => p?.data.markdown?.slice(0, 5) ?? null);
  replies:
    brave_search__brave_web_search: [[{ url: "https://example.com/a" }, { url: "https://example.com/b" }]]
    firecrawl__firecrawl_scrape: [{ markdown: "# One two" }, { fails: blocked by robots }]
  result: ["# One", null]

- name: polls a crawl
  code: |
    const { data: job } = await tools.firecrawl__firecrawl_crawl({ url: "https://example.com", limit: 5 });
    let status;
    while ((status = (await tools.firecrawl__firecrawl_check_crawl_status({ id: job.id })).data).status !== "completed") {
      await sleep(2);
    }
    return `${status.completed}/${status.total}`;
  replies:
    firecrawl__firecrawl_crawl: [{ id: j1 }]
    firecrawl__firecrawl_check_crawl_status: [{ status: scraping }, { status: completed, completed: 5, total: 5 }]
  result: 5/5

- name: keeps confident images
  code: |
    module.exports = async function (input) {
      const { data } = await tools.brave_search__brave_image_search({ query: input.topic, count: 3 });
      return data.items.filter(i => i.confidence === "high").map(i => i.title);
    };
  input: { topic: otter }
  replies:
    brave_search__brave_image_search: [{ items: [{ title: River, confidence: high }, { title: Toy, confidence: low }] }]
  result: [River]

- name: thinks in numbered steps
  code: |
    const thoughts = ["List the options", "Pick one"];
    let last;
    for (const [i, thought] of thoughts.entries()) {
      last = await tools.sequential_thinking__sequentialthinking({
        thought, thoughtNumber: i + 1, totalThoughts: thoughts.length, nextThoughtNeeded: i < thoughts.length - 1,
      });
    }
    return last.data.thoughtHistoryLength;
  replies:
    sequential_thinking__sequentialthinking: [{ thoughtHistoryLength: 1 }, { thoughtHistoryLength: 2 }]
  result: 2

- name: the web API's name for the query
  code: |
    const news = await tools.brave_search__brave_news_search({ q: "elections" });
    return news.data;
  error: { kind: invalid_input, line: 1, hint: query }
  check: { kind: invalid_input, line: 1, hint: '"query" is missing' }

- name: a format that does not exist
  code: |
    const page = await tools.firecrawl__firecrawl_scrape({ url: "https://example.com", formats: ["md"] });
    return page.data.markdown;
  error: { kind: invalid_input, line: 1, hint: markdown }
  check: { kind: invalid_input, line: 1, hint: markdown }

- name: a variable declared inside try
  code: |
    try {
      const site = await tools.firecrawl__firecrawl_map({ url: "https://example.com" });
    } catch (e) {
      return "failed";
    }
    return site.data.links;
  error: { kind: runtime, line: 6, hint: inside another block }
  check: { kind: runtime, line: 6, hint: inside another block }

- name: Python
  code: |
    ```python
    result = tools.brave_search__brave_web_search(query="otters")
    print(result)
    ```
  error: { kind: syntax, line: 1, hint: JavaScript }
