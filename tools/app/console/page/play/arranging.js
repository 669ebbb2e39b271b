// Moving, turning and throwing what is simulated, by pointer or by keyboard.
import { arrows } from "../dom.js";
import { ask, live, on, redraw } from "../link.js";
import { drivenIn, placeOf, robotsIn } from "../status.js";
import { currentView } from "../views.js";
import { sameRobot } from "../words.js";

/** @import { FieldView } from "../field.js" */
/** @import { Point, RobotId } from "../messages.js" */
/** @typedef {RobotId | "ball"} Thing */

const throwPerMetre = 3; // m/s for each metre of an aimed throw
const flickMilliseconds = 90;
const keyStep = 0.02;

/** @returns {{thing: Thing, position: Point}[]} */
function movable() {
  const { state } = live;
  if (!state || state.mode === "real") return [];
  const robots = robotsIn(state.world)
    .filter((robot) => !drivenIn(state).some((driven) => driven.real && sameRobot(driven, robot)))
    .map((robot) => ({ thing: { team: robot.team, number: robot.number }, position: placeOf(robot) }));
  return state.world.ball ? [{ thing: "ball", position: placeOf(state.world.ball) }, ...robots] : robots;
}

/**
 * @param {Thing} thing
 * @param {Point} at
 * @param {{velocity?: Point, heading?: number}} [more]
 */
function put(thing, at, { velocity = [0, 0], heading } = {}) {
  ask(thing === "ball" ? { do: "place ball", at, velocity } : { do: "place robot", ...thing, at, heading });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {FieldView} view
 */
export function arrangeOn(canvas, view) {
  /** @type {{picked?: Thing, aim?: [Point, Point]}} */
  const shown = {};
  /** @type {{thing: Thing, track: {at: Point, time: number}[]} | undefined} */
  let drag;

  /** @param {{clientX: number, clientY: number}} pointer */
  function under(pointer) {
    const [x, y] = view.placeOf(pointer);
    const reach = Math.max(0.7 * (live.scene?.field.robotSize ?? 0), view.metres(22));
    const gap = (/** @type {{position: Point}} */ { position }) => Math.hypot(position[0] - x, position[1] - y);
    return movable().filter((one) => gap(one) < reach).sort((a, b) => gap(a) - gap(b))[0];
  }

  function letGo() {
    drag = shown.aim = shown.picked = undefined;
    redraw();
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (drag?.thing === "ball" && shown.aim) {
      const [from, to] = shown.aim;
      put("ball", from, { velocity: [throwPerMetre * (to[0] - from[0]), throwPerMetre * (to[1] - from[1])] });
    } else if (drag && !shown.aim) {
      const at = view.placeOf(event);
      const before = drag.track.find(({ time }) => event.timeStamp - time < flickMilliseconds) ?? { at, time: 0 };
      const seconds = Math.max((event.timeStamp - before.time) / 1000, 0.03);
      put(drag.thing, at, { velocity: [(at[0] - before.at[0]) / seconds, (at[1] - before.at[1]) / seconds] });
    } else {
      hold();
    }
    letGo();
  }

  /** Again in each round, or its strategy would drive it out from under the pointer. */
  function hold() {
    const at = drag?.track.at(-1)?.at;
    if (!drag || !at) return;
    const from = shown.aim?.[0];
    put(drag.thing, from ?? at, from && { heading: Math.atan2(at[1] - from[1], at[0] - from[0]) });
  }

  canvas.onpointerdown = (event) => {
    const hit = event.button === 0 && under(event);
    if (!hit) return;
    canvas.setPointerCapture(event.pointerId);
    const at = view.placeOf(event);
    drag = { thing: hit.thing, track: [{ at, time: event.timeStamp }] };
    shown.picked = hit.thing;
    shown.aim = event.shiftKey ? [hit.position, at] : undefined;
  };
  canvas.onpointermove = (event) => {
    canvas.style.cursor = drag ? "grabbing" : under(event) ? "grab" : "";
    if (!drag) return;
    const at = view.placeOf(event);
    drag.track = [...drag.track.slice(-20), { at, time: event.timeStamp }];
    if (shown.aim) shown.aim[1] = at;
  };
  canvas.onpointerup = release;
  canvas.onpointercancel = letGo;
  canvas.onblur = () => drag || letGo();
  // A finger on the empty floor still scrolls the page.
  canvas.addEventListener("touchstart", (event) => under(event.touches[0]) && event.preventDefault(), { passive: false });
  on("change", hold);

  canvas.onkeydown = (event) => {
    if (currentView() !== "play") return;
    const all = movable();
    const { picked } = shown;
    const index = all.findIndex(({ thing }) => thing === picked || (thing !== "ball" && picked !== "ball" && sameRobot(thing, picked)));
    if (event.key === "Enter") shown.picked = all[(index + 1) % all.length]?.thing;
    if (event.key === "Escape") letGo();
    const arrow = arrows[event.code];
    if (!arrow || index < 0) return;
    event.preventDefault();
    const { thing, position } = all[index];
    if (event.shiftKey) put(thing, position, { velocity: arrow, heading: Math.atan2(arrow[1], arrow[0]) });
    else put(thing, [position[0] + keyStep * arrow[0], position[1] + keyStep * arrow[1]]);
  };
  return shown;
}
