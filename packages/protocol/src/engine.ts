/** What a `ProgramSandbox` is built from. Hosts do not need it. */

export type { Clock } from "./engine/frozen-clock.ts";
export { freezeClock } from "./engine/frozen-clock.ts";
export type { GuestStart, GuestTransport } from "./engine/guest-link.ts";
export { GuestLink } from "./engine/guest-link.ts";
export { GUEST_RUNTIME_VERSION, GUEST_SOURCE, wrapProgram } from "./engine/guest-source.ts";
export { maxFrameBytes } from "./engine/meter.ts";
export type { Engine } from "./engine/session.ts";
export { Session } from "./engine/session.ts";
export type { GuestRuntime, SendFrame } from "./frames.ts";
export { Frame, PROGRAM_FILENAME } from "./frames.ts";
