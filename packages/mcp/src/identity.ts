import manifest from "../package.json" with { type: "json" };

/** How we introduce ourselves, to clients and to servers. */
export const IDENTITY: { name: string; version: string } = { name: "codeact", version: manifest.version };

/** Set for every server that we start, so that a gateway can tell that a gateway started it. */
export const INSIDE_GATEWAY = "CODEACT_INSIDE_GATEWAY";
