import { Catalog } from "@x/catalog";

const catalog = new Catalog([
  {
    name: "create_invoice",
    description: "Bills a customer.",
    inputSchema: { type: "object", properties: { cents: { type: "integer" } }, required: ["cents"] },
  },
  { name: "list_customers", description: "Lists everyone who can be billed.", inputSchema: { type: "object" } },
]);

console.log(catalog.search("new invoices").tools);
console.log((await catalog.describe("create_invoice")).declaration);
console.log(catalog.unknownTool("createInvoice").message);

try {
  catalog.checkInput("create_invoice", { cents: "ten" });
} catch (error) {
  console.log((error as Error).message);
}
