// The console in Chromium, on the stand-in lab. MIROBRIDGE is the path of the program.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

// Only there to end a failing test, however loaded the machine is.
const patience = 120_000;

async function eventually(what, check) {
  for (const deadline = Date.now() + patience; Date.now() < deadline; await sleep(25)) {
    const result = await check();
    if (result) return result;
  }
  assert.fail(`never happened: ${what}`);
}

function start(context, ...words) {
  const child = spawn(process.env.MIROBRIDGE, words, { stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  const stop = () => (child.kill("SIGINT"), exited);
  context.after(stop);
  return { stop, says: (pattern) => eventually(`${pattern} from ${words[0]}`, () => errors.match(pattern)) };
}

async function openConsole(context, program) {
  const [url] = await program.says(/http:\S+/);
  const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 900, height: 600 } });
  page.setDefaultTimeout(patience);
  const seen = { state: undefined, found: undefined, errors: [] };
  page.on("pageerror", (error) => seen.errors.push(error));
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      const message = typeof payload === "string" ? JSON.parse(payload) : {};
      if (message.type === "state") seen.state = message;
      if (message.type === "detections") seen.found = message;
    }),
  );
  await page.goto(url);
  const banner = (mode, arming) =>
    eventually(`${mode}, ${arming}`, async () => (await page.textContent("#mode")) === mode && (await page.textContent("#arming")) === arming);
  return { url, page, seen, banner };
}

const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const striker = (state) => state.world.robots.find(({ team, number }) => team === "blue" && number === 2)?.position;

test("S and A carry a simulated match over to the stand-in lab, and S again stops its wheels", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "mirobridge-browser-"));
  const truthFile = join(folder, "truth.csv");
  await start(context, "twin", folder, "--lockstep", "--truth", truthFile).says(/is running/);
  const run = start(context, "run", join(folder, "lab.yaml"), "--listen", "127.0.0.1:0", "--strategy", "chaser");
  context.after(() => rmSync(folder, { recursive: true }));
  const { page, seen, banner } = await openConsole(context, run);
  const truth = () =>
    [...readFileSync(truthFile, "utf8").matchAll(/,blue 2,(.+),(.+),(.+)\n/g)].map((line) => line.slice(1).map(Number));

  await banner("Simulator", "playing");
  await eventually("a simulated robot leaves its place", () => gap(striker(seen.state) ?? [-0.15, 0], [-0.15, 0]) > 0.1);
  const decisionsInSim = seen.state.decisions;

  await page.keyboard.press("s");
  await banner("Real", "disarmed");
  await page.waitForSelector("#camera:visible");
  await eventually("the camera finds all six robots", () => seen.found.robots.length === 6);
  await eventually("a second of the lab's time", () => truth().length > 60);
  assert.deepEqual(truth().at(-1), truth()[0], "it moved before it was armed");

  await page.keyboard.press("a");
  await banner("Real", "armed");
  await eventually("the stand-in's robot drives", () => gap(truth().at(-1), truth()[0]) > 0.1);
  assert.ok(seen.state.decisions > decisionsInSim);

  // The lab's time stands still from the frame that S answers. With its longest delay and its braking, a robot that
  // was stopped in that very cycle is at rest half a second later.
  await page.keyboard.press("s");
  await banner("Simulator", "playing");
  const switchedAt = await eventually("the lab waits", async () => {
    const frames = truth().length;
    await sleep(500);
    return truth().length === frames && frames;
  });
  await page.keyboard.press("s");
  await banner("Real", "disarmed");
  await eventually("two more seconds", () => truth().length > switchedAt + 120);
  assert.ok(gap(truth()[switchedAt + 30], truth().at(-1)) < 0.001);

  await page.keyboard.press("a");
  await banner("Real", "armed");
  await page.focus("#switch");
  await page.keyboard.press("Space");
  await banner("Real", "disarmed");
  assert.deepEqual(seen.errors, []);
  assert.deepEqual(await run.stop(), [0, null]);
  await banner("Offline", "reconnecting");
});

test("the first run shows a match and the stand-in's camera, and answers no other site", async (context) => {
  const { url, page, banner } = await openConsole(context, start(context, "demo", "--listen", "127.0.0.1:0"));
  await banner("Simulator", "playing");
  await page.waitForSelector("#camera:visible");
  await page.keyboard.press("Space");
  await banner("Simulator", "stopped");

  const statusWith = async (headers) => {
    const asking = request(`${url}live`, { headers }).end();
    const [response] = await Promise.race([once(asking, "response"), once(asking, "upgrade")]);
    response.socket.destroy();
    return response.statusCode;
  };
  const upgrade = { Connection: "Upgrade", Upgrade: "websocket", "Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==" };
  assert.equal(await statusWith(upgrade), 101);
  assert.equal(await statusWith({ ...upgrade, Origin: "http://other.example" }), 403);
  assert.equal(await statusWith({ ...upgrade, Host: "other.example" }), 403);
});
