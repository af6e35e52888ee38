- name: logs in through a form
  code: |
    await tools.playwright__browser_navigate({ url: "https://example.com/login" });
    const snapshot = (await tools.playwright__browser_snapshot()).text;
    const ref = (label) => snapshot.match(new RegExp(`"${label}" \\[ref=(\\w+)\\]`))[1];
    const fields = [{ name: "Email", type: "textbox", target: ref("Email"), value: "kai@example.com" }];
    await tools.playwright__browser_fill_form({ fields });
    await tools.playwright__browser_click({ element: "Sign in", target: ref("Sign in") });
    return fields[0].target;
  replies:
    playwright__browser_snapshot: ["- textbox \"Email\" [ref=e3]\n- button \"Sign in\" [ref=e5]"]
  result: e3

- name: sends page code as a string
  code: |
    const links = await tools.playwright__browser_evaluate({
      function: `() => [...document.querySelectorAll("a")].map(a => a.href)`,
    });
    return [...new Set(links.data.map(href => new URL(href).hostname))];
  replies:
    playwright__browser_evaluate: [["https://example.com/a", "https://example.org/", "https://example.com/b"]]
  result: [example.com, example.org]

- name: tries viewport sizes and always closes
  code: |
    const sizes = { phone: [375, 667], desktop: [1440, 900] };
    try {
      for (const [name, [width, height]] of Object.entries(sizes)) {
        await tools.playwright__browser_resize({ width, height });
        const shot = await tools.playwright__browser_take_screenshot({ type: "png", scale: "css", filename: `${name}.png` });
        if (shot.attachments.length) emit.image(shot.attachments[0]);
        emit(name);
      }
    } finally {
      await tools.playwright__browser_close();
    }
  outputs: [phone, desktop]
  calls: 5

- name: filters console errors
  code: |
    const pageId = 1;
    await tools.chrome_devtools__navigate_page({ pageId, type: "reload", ignoreCache: true });
    const types = ["error", "warn"];
    const { text } = await tools.chrome_devtools__list_console_messages({ pageId, types });
    return text.split("\n").filter((line) => !line.includes("favicon"));
  replies:
    chrome_devtools__list_console_messages: ["error favicon 404\nerror x is null"]
  result: [error x is null]

- name: steps as data
  code: |
    const steps: Array<[keyof typeof tools, object]> = [
      ["chrome_devtools__fill", { uid: "1_2", value: "shoes" }],
      ["chrome_devtools__press_key", { key: "Enter" }],
      ["chrome_devtools__wait_for", { text: ["Results"] }],
    ];
    for (const [name, args] of steps) await (tools as any)[name]({ pageId: 1, ...args });
    steps.length
  result: 3

- name: the page's document in the program
  code: |
    await tools.playwright__browser_navigate({ url: "https://example.com" });
    return document.title;
  error: { kind: runtime, line: 2, hint: browser tool }
  check: { kind: runtime, line: 2, hint: browser tool }

- name: a selector in place of a target
  code: |
    await tools.playwright__browser_click({ selector: "#buy" });
  error: { kind: invalid_input, line: 1, hint: target }
  check: { kind: invalid_input, line: 1, hint: '"target" is missing' }

- name: quotes inside page code
  code: |
    await tools.chrome_devtools__evaluate_script({ pageId: 1, function: "() => document.querySelector("h1").innerText" });
  error: { kind: syntax, line: 1, hint: Escape that quote }
