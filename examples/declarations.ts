import { declaration, signature, toolIndex } from "@x/declarations";

const listOrders = {
  name: "list_orders",
  group: "shop",
  description: "Lists orders, newest first. Cancelled ones are left out.",
  inputSchema: {
    type: "object",
    properties: {
      status: { enum: ["open", "paid"], description: "Only orders in this state" },
      limit: { type: "integer", maximum: 100, default: 20 },
    },
    required: ["status"],
    additionalProperties: false,
  },
  outputSchema: { type: "array", items: { type: "string" } },
};

console.log(signature(listOrders));
console.log(toolIndex([listOrders], { maxBytes: 2048 }));
console.log(await declaration(listOrders));
