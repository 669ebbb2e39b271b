import assert from "node:assert/strict";
import { test } from "node:test";

import { Bench, eventually, inHand } from "./harness.js";

test("the keys work while a drop-down has the focus or is open, and do not change it", async (context) => {
  const bench = new Bench(context);
  await bench.twin();
  const { page, seen, banner, click } = await bench.open(await bench.run("lab.yaml", "--strategy", "chaser").url());
  await banner("Simulator", "playing");
  await page.waitForSelector("#strategy option[value=still]", { state: "attached" });
  await page.evaluate(() => globalThis.addEventListener("change", ({ target }) => (globalThis.document.body.dataset.changed = target.id)));
  const changed = () => page.evaluate(() => globalThis.document.body.dataset.changed);

  // Its list has "still", and that of the periods has "Second half".
  await page.focus("#strategy");
  await page.keyboard.press("s");
  await banner("Real", "disarmed");
  await eventually("the camera finds the robots", () => seen.picture?.robots.length === 6);
  await page.click("#referee summary");
  await page.focus("#period");
  await page.keyboard.press("a");
  await banner("Real", "armed");
  await page.keyboard.press("s");
  await banner("Simulator", "playing");

  await page.click("#strategy");
  await page.waitForSelector("#strategy:open");
  await page.keyboard.press("Space");
  await banner("Simulator", "stopped");
  await page.keyboard.press("a");
  await banner("Simulator", "playing");
  await page.keyboard.press("p");
  await banner("Simulator", "paused");
  await page.keyboard.press("p");
  await banner("Simulator", "playing");
  await page.keyboard.press("Escape");

  await click("Drive");
  await page.waitForSelector("#drive-robots button");
  await page.focus("#speed");
  await page.keyboard.down("ArrowUp");
  await eventually("a robot is driven by hand", () => inHand(seen.state));
  await page.keyboard.up("ArrowUp");
  assert.equal(await changed(), undefined);

  await page.click("#speed");
  await page.click("#speed option >> nth=0");
  assert.equal(await changed(), "speed", "a drop-down still works by mouse");
  await click("Play");
  await page.focus("#strategy");
  for (const key of ["Enter", "ArrowDown", "Enter"]) await page.keyboard.press(key, { delay: 100 });
  await eventually("and by Enter and the arrows", () => seen.state.blue.strategy === "still");
  assert.deepEqual(seen.errors, []);
});

test("letters and spaces go into a text field", async (context) => {
  const bench = new Bench(context);
  const { page } = await bench.open(await bench.run("lab.yaml", "--set-up").url());
  await page.locator("#source").pressSequentially("a s.p");
  assert.equal(await page.inputValue("#source"), "a s.p");
});
