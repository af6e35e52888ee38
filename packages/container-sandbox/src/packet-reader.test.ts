import * as fc from "fast-check";
import { expect, test } from "vitest";
import { PacketReader } from "./packet-reader.ts";

const MARK = "0f8fad5b-d9cb-469f";

function read(chunks, maxFrameBytes = 1_000) {
  const events = [];
  const reader = new PacketReader(MARK, maxFrameBytes, {
    onReady: () => events.push("ready"),
    onCpuSpent: () => events.push("cpu"),
    onFrame: (frame) => events.push({ frame }),
    onViolation: (what) => events.push(what),
  });
  for (const chunk of chunks) reader.push(Buffer.from(chunk));
  return events;
}

test("frames survive any chunking, and any noise between their packets", async () => {
  const frame = fc.string({ unit: "grapheme", maxLength: 20 }).map((text) => JSON.stringify(text));
  const noise = fc.oneof(fc.uint8Array(), fc.constantFrom("\n", "R1\n", MARK.slice(0, -1)));
  const parts = fc.array(fc.tuple(frame, fc.nat(20), noise, noise));
  await fc.assert(
    fc.property(parts, fc.integer({ min: 1, max: 80 }), (frames, size) => {
      const stream = Buffer.concat(
        frames
          .flatMap(([text, cut, before, between]) => {
            const bytes = Buffer.from(text);
            return [before, `${MARK}+`, bytes.subarray(0, cut), "\n", between, `${MARK}.`, bytes.subarray(cut), "\n"];
          })
          .map((piece) => Buffer.from(piece)),
      );
      const chunks = [];
      for (let at = 0; at < stream.length; at += size) chunks.push(stream.subarray(at, at + size));
      expect(read(chunks)).toEqual(frames.map(([text]) => ({ frame: text })));
    }),
  );
});

test("the watchdog is heard in the middle of a frame", () => {
  expect(read([`${MARK}!\n${MARK}+O"a\n${MARK}$\n`])).toEqual(["ready", "cpu"]);
});

test.each([
  [`${MARK}+${"x".repeat(600)}\n`.repeat(2), "an oversized frame"],
  [`${MARK}.${"x".repeat(5_000)}`, "an oversized packet"],
  [`${MARK}?\n`, "an unknown packet"],
])("a forgery is refused before it ends, and nothing more is read (%#)", (text, violation) => {
  expect(read([text, `${MARK}.R1\n`])).toEqual([violation]);
});
