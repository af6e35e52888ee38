- name: compares the weather of three cities
  code: |
    const cities = ["New York", "Chicago", "Los Angeles"];
    const reports = await Promise.all(cities.map(async location => ({
      location,
      ...(await tools["everything__get-structured-content"]({ location })).data,
    })));
    reports.reduce((a, b) => (b.temperature > a.temperature ? b : a)).location;
  replies:
    everything__get-structured-content:
      - { temperature: 12, conditions: Rain, humidity: 80 }
      - { temperature: 9, conditions: Wind, humidity: 60 }
      - { temperature: 24, conditions: Sun, humidity: 30 }
  result: Los Angeles

- name: reads a number out of the text
  code: |
    const { text } = await tools['everything__get-sum']({ a: 2, b: 40 })
    Number(text.match(/(\d+)\.$/)?.[1])
  replies:
    everything__get-sum: [It comes to 42.]
  result: 42

- name: races a call against a timer
  code: |
    let timer;
    const timeout = new Promise((_, reject) => { timer = setTimeout(() => reject(new Error("slow")), 30_000); });
    try {
      const reply = await Promise.race([tools["everything__trigger-long-running-operation"]({ duration: 1, steps: 2 }), timeout]);
      return reply.text;
    } finally {
      clearTimeout(timer);
    }
  replies:
    everything__trigger-long-running-operation: [finished]
  result: finished

- name: looks for a tool before using it
  code: |
    const { tools: matches } = await catalog.search("echo a message", { limit: 3 });
    const name = matches.find(t => t.name.endsWith("__echo")).name;
    const { declaration } = await catalog.describe(name);
    return [declaration.includes("message"), (await tools[name]({ message: crypto.randomUUID() })).truncated];
  result: [true, false]

- name: falls back when a tool does not exist
  code: |
    try {
      return (await tools.everything__shout({ message: "hi" })).text;
    } catch (e) {
      if (e.kind !== "unknown_tool") throw e;
      return (await tools.everything__echo({ message: "HI" })).text;
    }
  replies:
    everything__echo: [HI]
  result: HI

- name: a hyphenated name after a dot
  code: |
    const sum = await tools.everything__get-sum({ a: 1, b: 2 });
    return sum.text;
  error: { kind: unknown_tool, line: 1, hint: 'tools["everything__get-sum"]' }

- name: a tool as a bare function
  code: |
    const r = await everything__echo({ message: "hi" });
    return r.text;
  error: { kind: syntax, line: 1, hint: tools.everything__echo( }

- name: a city that the tool does not have
  code: |
    const weather = await tools["everything__get-structured-content"]({ location: "Boston" });
    return weather.data.temperature;
  error: { kind: invalid_input, line: 1, hint: Chicago }
  check: { kind: invalid_input, line: 1, hint: Chicago }

- name: a running total in a constant
  code: |
    const total = 0;
    for (const location of ["Chicago", "New York"] as const) {
      total += (await tools["everything__get-structured-content"]({ location })).data.humidity;
    }
    return total;
  replies:
    everything__get-structured-content: [{ temperature: 9, conditions: Wind, humidity: 60 }]
  error: { kind: runtime, line: 3, hint: "`let`" }
  check: { kind: runtime, line: 3, hint: "`let`" }

- name: the MCP envelope in place of the reply
  code: |
    const res = await tools.everything__echo({ message: "hi" });
    return res.content[0].text;
  replies:
    everything__echo: [hi]
  error: { kind: runtime, line: 2, hint: "`res.text`" }
  check: { kind: runtime, line: 2, hint: "`res.text`" }
