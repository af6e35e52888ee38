import type { Journal } from "../journal/journal.ts";
import type { Mask } from "../results/masking.ts";
import type { Observer } from "../state/events.ts";
import type { Authority } from "../tools/authority.ts";
import type { Toolset } from "../tools/toolset.ts";
import type { RunLog } from "./run-log.ts";
import type { RunTrace } from "./tracing.ts";

/** What a host has decided for all its runs. */
export interface Controls {
  journal: Journal;
  authority: Authority | undefined;
  isKnownFailure: ((error: unknown) => boolean) | undefined;
  mask: Mask | undefined;
  onEvent: Observer | undefined;
  traceContent: boolean;
}

/** What the parts of one owner's stay with a run share. */
export interface RunContext {
  readonly controls: Controls;
  readonly log: RunLog;
  readonly toolset: Toolset;
  readonly observers: readonly Observer[];
  /** Present if an OpenTelemetry SDK is registered. */
  readonly trace: RunTrace | undefined;
  /** This owner is letting go of the run, so it begins nothing more. */
  halted: boolean;
}
