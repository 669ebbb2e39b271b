// A recording of the twin, read by MCAP's own libraries. MIROBRIDGE is the path of the program.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { McapIndexedReader, McapStreamReader } from "@mcap/core";
import { loadDecompressHandlers, protobufFromBinaryDescriptor } from "@mcap/support";

const decompressHandlers = await loadDecompressHandlers();
const seconds = 2;
const cycles = 60 * seconds;

/** @returns {Promise<Buffer>} the start of a match, with video */
async function recordOnTheTwin() {
  const folder = mkdtempSync(join(tmpdir(), "mirobridge-"));
  const twin = spawn(process.env.MIROBRIDGE, ["twin", folder, "--lockstep"], { stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(twin, "exit");
  try {
    await Promise.race([once(twin.stderr, "data"), exited]);
    const file = join(folder, "match.mcap");
    const options = `--mode real --arm --headless --rules fira --seconds ${seconds} --set recording.video=true`;
    execFileSync(process.env.MIROBRIDGE, ["run", join(folder, "lab.yaml"), ...options.split(" "), "--record", file]);
    return readFileSync(file);
  } finally {
    twin.kill();
    await exited;
    rmSync(folder, { recursive: true });
  }
}

/**
 * Reads from the start, and throws at a wrong checksum of a chunk or an attachment.
 * @param {Uint8Array} bytes
 * @returns {{records: import("@mcap/core").TypedMcapRecord[], done: boolean}}
 */
function readThrough(bytes) {
  const reader = new McapStreamReader({ decompressHandlers, validateCrcs: true, includeChunks: true });
  reader.append(bytes);
  const records = [];
  for (let record; (record = reader.nextRecord()); ) records.push(record);
  return { records, done: reader.done() };
}

/**
 * Reads the summary, and throws if its checksum is wrong.
 * @param {Uint8Array} bytes
 * @returns {Promise<McapIndexedReader>}
 */
function openIndex(bytes) {
  const readable = {
    size: async () => BigInt(bytes.length),
    read: async (/** @type {bigint} */ offset, /** @type {bigint} */ size) =>
      bytes.subarray(Number(offset), Number(offset + size)),
  };
  return McapIndexedReader.Initialize({ readable, decompressHandlers });
}

/**
 * Decodes by the schema in the file, as Foxglove does.
 * @param {McapIndexedReader} reader
 * @param {string} topic
 * @returns {Promise<Record<string, any>[]>}
 */
async function decode(reader, topic) {
  const channel = [...reader.channelsById.values()].find((one) => one.topic === topic);
  const schema = reader.schemasById.get(channel.schemaId);
  assert.deepEqual([schema.encoding, channel.messageEncoding], ["protobuf", "protobuf"]);
  const type = protobufFromBinaryDescriptor(schema.data).resolveAll().lookupType(schema.name);
  const messages = [];
  for await (const { data } of reader.readMessages({ topics: [topic], validateCrcs: true })) {
    messages.push(type.toObject(type.decode(data), { defaults: true }));
  }
  return messages;
}

const bytes = await recordOnTheTwin();
const { records, done } = readThrough(bytes);
const index = await openIndex(bytes);
const ofType = (/** @type {string} */ type) => records.filter((record) => record.type === type);

test("every checksum is given, and is right", async () => {
  assert.ok(done);
  assert.ok(ofType("Chunk").length >= 2 * seconds);
  for (const chunk of ofType("Chunk")) assert.ok(chunk.compression === "zstd" && chunk.uncompressedCrc !== 0);
  assert.notEqual(index.footer.summaryCrc, 0);

  // The reader leaves this one to its user. A gzip file ends with the same CRC-32, and then a length.
  const zipped = gzipSync(bytes.subarray(0, Number(index.dataEndOffset)));
  assert.equal(index.dataSectionCrc, zipped.readUInt32LE(zipped.length - 8));

  const changedAt = (/** @type {bigint} */ offset) => bytes.map((byte, i) => (i === Number(offset) ? byte ^ 1 : byte));
  const chunkCrc = index.chunkIndexes[0].chunkStartOffset + 9n + 24n;
  assert.throws(() => readThrough(changedAt(chunkCrc)), /CRC/);
  assert.throws(() => readThrough(changedAt(index.attachmentIndexes[1].offset + 200n)), /CRC/);
  await assert.rejects(openIndex(changedAt(index.footer.summaryStart + 20n)), /CRC/);
});

test("the indexes and statistics agree with the messages", async () => {
  const messages = ofType("Message");
  assert.equal(index.statistics.messageCount, BigInt(messages.length));
  assert.equal(index.statistics.messageStartTime, messages[0].logTime);
  assert.equal(index.statistics.messageEndTime, messages.at(-1).logTime);
  assert.equal(index.chunkIndexes.length, ofType("Chunk").length);

  const startTime = messages[0].logTime + 700_000_000n;
  const endTime = startTime + 600_000_000n;
  for (const { id, topic } of index.channelsById.values()) {
    const all = messages.filter((message) => message.channelId === id);
    assert.equal(index.statistics.channelMessageCounts.get(id), BigInt(all.length), topic);
    const found = [];
    for await (const { sequence } of index.readMessages({ topics: [topic], startTime, endTime })) found.push(sequence);
    const expected = all.filter(({ logTime }) => logTime >= startTime && logTime <= endTime);
    assert.deepEqual(found, expected.map(({ sequence }) => sequence), topic);
  }
});

test("it holds the lab file, its version, and what was seen, commanded, sent and called", async () => {
  const attached = {};
  for await (const { name, data } of index.readAttachments()) attached[name] = Buffer.from(data).toString();
  assert.match(attached["lab.yaml"], /camera\.y4m/);
  assert.match(attached["lab.calibration.yaml"], /tops/);
  assert.equal((await index.readMetadata().next()).value.metadata.get("format_version"), "1");

  const topics = {};
  for (const { topic } of index.channelsById.values()) topics[topic] = await decode(index, topic);
  for (const topic of ["/inputs", "/observation", "/world", "/commands", "/status"]) {
    assert.ok(topics[topic].length >= cycles, topic);
  }
  assert.equal(topics["/observation"][0].robots.length, 6);
  assert.equal(topics["/status"][10].arming, "armed");
  assert.equal(topics["/calls"][0].restart, "kick_off");
  assert.ok(topics["/commands"].some(({ commands }) => commands.some(({ left }) => left !== 0)));
  assert.ok(topics["/radio"].length > 0);
  assert.ok(topics["/radio"].every(({ team, data }) => team === "blue" && data.length > 0));
});

test("the scene, the picture and the log decode as Foxglove's own types", async () => {
  const [markings] = (await decode(index, "/field"))[0].entities;
  // The walls of the small field are 1.3 m apart.
  assert.ok(Math.abs(Math.max(...markings.lines[0].points.map(({ y }) => y)) - 0.65) < 0.001);

  const [play] = (await decode(index, "/scene"))[0].entities;
  const [world] = await decode(index, "/world");
  assert.equal(play.frame_id, markings.frame_id);
  assert.deepEqual([play.cubes.length, play.spheres.length, play.texts[1].text], [6, 1, "1"]);
  const { position, orientation } = play.cubes[2].pose;
  assert.ok(Math.hypot(position.x - world.robots[2].x, position.y - world.robots[2].y) < 0.001);
  assert.ok(Math.cos(2 * Math.atan2(orientation.z, orientation.w) - world.robots[2].heading) > 0.9999);

  const [picture] = await decode(index, "/camera/0");
  assert.deepEqual([picture.format, picture.data[0], picture.data[1]], ["jpeg", 0xff, 0xd8]);
  assert.ok((await decode(index, "/log")).some(({ message }) => message === "Mode real, ARMED"));
});
