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
    { seed: 1, numRuns: 300 },
  );
});

test("any output gives the same events however it is chunked, no frame over the limit, and none after a refusal", async () => {
  const packet = fc.tuple(fc.constantFrom(..."++..!$?"), fc.string()).map(([kind, text]) => `${MARK}${kind}${text}\n`);
  const long = fc.integer({ min: 4_060, max: 4_100 }).map((length) => `${MARK}.${"x".repeat(length)}`);
  const debris = fc.oneof(fc.constantFrom(MARK, MARK.slice(0, 5), MARK.slice(5), "\n", "."), fc.string(), long);
  const output = fc.array(fc.oneof(packet, packet, debris), { maxLength: 12 }).map((parts) => parts.join(""));
  await fc.assert(
    fc.property(output, fc.integer({ min: 1, max: 60 }), fc.constantFrom(12, 5_000), (text, size, limit) => {
      const events = read([text], limit);
      expect(read(text.match(new RegExp(`.{1,${size}}`, "gs")) ?? [], limit)).toEqual(events);
      expect(events.filter(({ frame }) => frame?.length > limit)).toEqual([]);
      expect(events.slice(0, -1).filter((event) => String(event).startsWith("an "))).toEqual([]);
    }),
    { seed: 2, numRuns: 500 },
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
