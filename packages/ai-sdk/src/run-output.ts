import type { ActionSummary, Artifact, RunResult, RunStatus } from "@x/codeact";
import type { ModelOutput } from "./nested-reply.ts";

export type PendingAction = Pick<
  ActionSummary,
  "actionId" | "runId" | "tool" | "input" | "status" | "reason" | "expiresAt"
>;

/** A tool's output is stored with the chat and sent to its client, so it has no metadata, secrets or bytes. */
export interface RunOutput {
  /** Absent when the call was refused. */
  runId?: string;
  status: RunStatus | "refused";
  /** What the model reads. */
  text: string;
  /** The actions that wait for the host's decision or reconciliation. */
  pending: PendingAction[];
  /** The ids of what the program passed to `emit.image` and `emit.artifact`, for `codeact.artifact`. */
  images: string[];
  artifacts: string[];
}

export function runOutput({ runId, status, text, pending, outputs }: RunResult): RunOutput {
  const emitted = (type: "image" | "artifact"): string[] => [
    ...new Set(outputs.flatMap((item) => (item.type === type ? [item.artifactId] : []))),
  ];
  return {
    runId,
    status,
    text,
    pending: pending.map(pendingAction),
    images: emitted("image"),
    artifacts: emitted("artifact"),
  };
}

function pendingAction({ actionId, runId, tool, input, status, reason, expiresAt }: ActionSummary): PendingAction {
  return { actionId, runId, tool, input, status, reason, expiresAt };
}

export function refusal(text: string): RunOutput {
  return { status: "refused", text, pending: [], images: [], artifacts: [] };
}

/** Providers reject a whole request for an image of another type, and it would stay in the history. */
const VIEWABLE = /^image\/(png|jpeg|gif|webp)$/i;

export async function modelOutput(
  { status, text, images }: RunOutput,
  load: (artifactId: string) => Promise<Artifact | undefined>,
): Promise<ModelOutput> {
  if (images.length === 0)
    return { type: status === "failed" || status === "refused" ? "error-text" : "text", value: text };
  const parts = await Promise.all(
    [...new Set(images)].map(async (id) => {
      const image = await load(id);
      if (!image || !VIEWABLE.test(image.mimeType)) {
        const why = image ? "it is not a PNG, JPEG, GIF or WebP" : "it is not stored";
        return { type: "text", text: `The image ${id} cannot be shown: ${why}.` } as const;
      }
      // Base64, because hosts store messages as JSON.
      const data = Buffer.from(image.data).toString("base64");
      return { type: "file", mediaType: image.mimeType.toLowerCase(), data: { type: "data", data } } as const;
    }),
  );
  return { type: "content", value: [{ type: "text", text }, ...parts] };
}
