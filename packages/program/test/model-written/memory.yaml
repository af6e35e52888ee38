- name: finds entities without relations
  code: |
    const { entities, relations } = (await tools.memory__read_graph()).data;
    const linked = new Set<string>(relations.flatMap(r => [r.from, r.to]));
    return entities.filter(e => !linked.has(e.name)).map(e => e.name);
  replies:
    memory__read_graph:
      - entities: [{ name: A, entityType: team, observations: [] }, { name: B, entityType: team, observations: [] }]
        relations: [{ from: A, to: C, relationType: owns }]
  result: [B]

- name: creates or extends an entity
  code: |
    const name = "Billing";
    const existing = (await tools.memory__open_nodes({ names: [name] })).data.entities[0];
    if (existing) {
      await tools.memory__add_observations({ observations: [{ entityName: name, contents: ["Moved to v2"] }] });
      "updated";
    } else {
      await tools.memory__create_entities({ entities: [{ name, entityType: "service", observations: ["Moved to v2"] }] });
      "created";
    }
  replies:
    memory__open_nodes: [{ entities: [], relations: [] }]
  result: created

- name: annotates entities of a reply
  code: |
    const graph = (await tools.memory__read_graph({})).data;
    for (const e of graph.entities) {
      e.degree = graph.relations.filter(r => r.from === e.name || r.to === e.name).length;
    }
    return graph.entities.sort((a, b) => b.degree - a.degree).map(({ name, degree }) => ({ name, degree }));
  replies:
    memory__read_graph:
      - entities: [{ name: A, entityType: team, observations: [] }, { name: B, entityType: team, observations: [] }]
        relations: [{ from: B, to: C, relationType: owns }]
  result: [{ name: B, degree: 1 }, { name: A, degree: 0 }]

- name: collects relations in an untyped array
  code: |
    var relations = [];
    for (var team in input) {
      for (i = 0; i < input[team].length; i++) relations.push({ from: team, to: input[team][i], relationType: "owns" });
    }
    await tools.memory__create_relations({ relations });
    emit({ created: relations.length });
  input: { core: [api, db], web: [site] }
  outputs: [{ created: 3 }]

- name: removes duplicate observations
  code: |
    export async function main({ tools }) {
      const { data } = await tools.memory__search_nodes({ query: "service" });
      const deletions = data.entities
        .map((e) => ({ entityName: e.name, observations: e.observations.filter((o, i, all) => all.indexOf(o) !== i) }))
        .filter((d) => d.observations.length > 0);
      if (deletions.length) await tools.memory__delete_observations({ deletions });
      return deletions;
    }
  replies:
    memory__search_nodes: [{ entities: [{ name: A, entityType: service, observations: [x, y, x] }], relations: [] }]
  result: [{ entityName: A, observations: [x] }]

- name: copies an entity under a new name
  code: |
    const [source] = (await tools.memory__open_nodes({ names: ["Old"] })).data.entities;
    const copy = structuredClone(source);
    copy.name = "New";
    await tools.memory__create_entities({ entities: [copy] });
    const { data: { success } } = await tools.memory__delete_entities({ entityNames: [source.name] });
    { success, renamed: copy.name }
  replies:
    memory__open_nodes: [{ entities: [{ name: Old, entityType: service, observations: [] }], relations: [] }]
    memory__delete_entities: [{ success: true, message: done }]
  result: { success: true, renamed: New }

- name: sorts names for a locale with then
  code: |
    tools.memory__read_graph({})
      .then(({ data }) => data.entities.map(e => e.name))
      .then(names => names.sort((a, b) => a.localeCompare(b, "de")));
  replies:
    memory__read_graph:
      - entities:
          [{ name: Zug, entityType: place, observations: [] }, { name: Äpfel, entityType: food, observations: [] }]
        relations: []
  result: [Äpfel, Zug]

- name: entities destructured from the reply
  code: |
    const { entities } = await tools.memory__read_graph({});
    return entities.length;
  replies:
    memory__read_graph: [{ entities: [], relations: [] }]
  error: { kind: runtime, line: 1, hint: .data.entities }
  check: { kind: runtime, line: 1, hint: .data.entities }

- name: a guessed field of an entity
  code: |
    const { data } = await tools.memory__read_graph({});
    return data.entities.filter(e => e.type === "team").length;
  replies:
    memory__read_graph: [{ entities: [{ name: A, entityType: team, observations: [] }], relations: [] }]
  result: 0
  check: { kind: runtime, line: 2, hint: entityType }

- name: an entity without observations
  code: |
    await tools.memory__create_entities({
      entities: ["api", "db"].map(name => ({ name, entityType: "service" })),
    });
  error: { kind: invalid_input, line: 1, hint: observations }
  check: { kind: invalid_input, line: 2, hint: 'observations" is missing' }

- name: one name for a list of names
  code: |
    return (await tools.memory__open_nodes({ names: "Billing" })).data;
  error: { kind: invalid_input, line: 1, hint: names }
  check: { kind: invalid_input, line: 1, hint: "must be string[]" }

- name: parsing data that is already parsed
  code: |
    const reply = await tools.memory__search_nodes({ query: "db" });
    const graph = JSON.parse(reply.data);
    return graph.entities;
  replies:
    memory__search_nodes: [{ entities: [], relations: [] }]
  error: { kind: runtime, line: 2, hint: already parsed }
  check: { kind: runtime, line: 2, hint: already parsed }

- name: searches that are never awaited
  code: |
    const results = ["api", "db"].map(async (query) => (await tools.memory__search_nodes({ query })).data.entities.length);
    return results;
  replies:
    memory__search_nodes: [{ entities: [], relations: [] }]
  error: { kind: runtime, hint: await }
  check: { kind: runtime, line: 2, hint: Promise.all }

- name: a variable from an earlier program
  code: |
    await tools.memory__delete_entities({ entityNames: orphans });
  error: { kind: runtime, line: 1, hint: earlier programs }
  check: { kind: runtime, line: 1, hint: earlier programs }

- name: a function that nothing calls
  code: |
    async function clearGraph() {
      const { data } = await tools.memory__read_graph({});
      await tools.memory__delete_entities({ entityNames: data.entities.map(e => e.name) });
    }
  error: { kind: syntax, line: 1, hint: never calls it }
  calls: 0
