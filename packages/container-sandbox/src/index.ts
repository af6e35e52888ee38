export { ContainerProgramSandbox } from "./container-sandbox.ts";
export type { ContainerInvocation, ContainerRunSettings } from "./invocation.ts";
export { buildContainerInvocation } from "./invocation.ts";
export type { ContainerMount, ContainerOptions, ContainerRuntime } from "./options.ts";
export { DEFAULT_CONTAINER_IMAGE } from "./options.ts";
export { probeContainerRuntime } from "./probe.ts";
