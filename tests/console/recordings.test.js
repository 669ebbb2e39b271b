import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Bench, eventually, gap, robotIn } from "./harness.js";

test("a recording is scrubbed, jumps to its goal, is exported, and starts the simulator", async (context) => {
  const bench = new Bench(context);
  const recorded = bench.run("--opponent", "still", "--record", "game.mcap");
  const game = await bench.open(await recorded.url());
  await game.banner("Simulator", "playing");
  await game.page.selectOption("#speed", "8");
  await eventually("a goal, and 13 s of play", () => game.seen.state.blue.score > 0 && game.seen.state.world.time > 13);
  await recorded.stop();

  const { page, seen, banner, click } = await bench.open(`${await bench.run().url()}#recordings`);
  await page.locator("#played-score", { hasText: "0 : 0" }).waitFor();

  await click("Goal for blue: blue 1, yellow 0");
  await page.locator("#played-score", { hasText: "1 : 0" }).waitFor();
  await page.focus("#scrub");
  await page.keyboard.press("ArrowLeft");
  await page.locator("#played-score", { hasText: "0 : 0" }).waitFor();

  const [download] = await Promise.all([page.waitForEvent("download"), click("Export CSV")]);
  assert.equal(download.suggestedFilename(), "game.csv");
  const [header, ...rows] = readFileSync(await download.path(), "utf8").trim().split(/\r?\n/).map((line) => line.split(","));
  const column = (name) => header.indexOf(name);
  const row = rows.find((cells) => cells[column("what")] === "blue 2" && Math.abs(cells[column("time")] - 12) < 0.005);

  await page.fill("#scrub", "12.005");
  await page.getByText("0:12.00 of").waitFor();
  await click("Simulate from here");
  await banner("Simulator", "paused");
  const place = [row[column("x")], row[column("y")]].map(Number);
  await eventually("the robot is where it was at that moment", () => gap(robotIn(seen.state.world, "blue", 2).position, place) < 0.03);
  assert.deepEqual(seen.errors, []);
});
