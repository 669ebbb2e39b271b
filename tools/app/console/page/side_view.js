// A scene with a ball, seen from the side: along the heading of a robot with a leg, or else along the field.
import { freshPen } from "./dom.js";
import { colours } from "./field.js";
import { placeOf, readingsOf, robotsIn } from "./status.js";
import { sameRobot } from "./words.js";

/** @import { Field, Point, World } from "./messages.js" */

const shownHeight = 0.42; // m
const floor = 8; // pixels beneath it

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Field} field
 * @param {World} world
 * @param {World[]} past
 */
export function drawSideView(canvas, { scenery, robotHeight, ballRadius }, world, past) {
  canvas.hidden = !scenery?.hasBall;
  if (!scenery?.hasBall) return;
  const pen = freshPen(canvas);
  const { clientWidth: width, clientHeight: height } = canvas;
  const scale = (height - floor) / shownHeight;
  const kicker = robotsIn(world).find((robot) => readingsOf(world, robot)?.leg !== undefined);
  const [origin, heading] = [placeOf(kicker ?? { x: 0, y: 0 }), kicker?.heading ?? 0];
  /** @type {(place: Point, up: number) => Point} */
  const shown = ([x, y], up) => [
    (kicker ? 0.3 : 0.5) * width + scale * ((x - origin[0]) * Math.cos(heading) + (y - origin[1]) * Math.sin(heading)),
    height - floor - scale * up,
  ];
  /** @type {(centre: Point, radius: number, how: "fill" | "stroke", colour: string) => void} */
  const circle = (centre, radius, how, colour) => {
    pen.fillStyle = pen.strokeStyle = colour;
    pen.beginPath();
    pen.arc(...centre, radius * scale, 0, 2 * Math.PI);
    pen[how]();
  };

  pen.font = "12px Inter, system-ui, sans-serif";
  for (const centimetres of [0, 10, 20, 30]) {
    const y = shown(origin, centimetres / 100)[1];
    pen.fillStyle = centimetres === 0 ? "#4d5860" : "#ffffff12";
    pen.fillRect(0, y, width, centimetres === 0 ? floor : 1);
    pen.fillStyle = "#8b969e";
    if (centimetres > 0) pen.fillText(`${centimetres} cm`, 6, y - 3);
  }
  pen.lineWidth = 1.5;
  for (const target of scenery.targets) circle(shown(target.position, target.height), target.radius, "stroke", "#ffffff90");
  for (const robot of robotsIn(world)) {
    const body = scenery.bodies.find((one) => sameRobot(one, robot));
    if (!body) continue;
    const [x, top] = shown(placeOf(robot), robotHeight);
    pen.fillStyle = pen.strokeStyle = colours[robot.team];
    pen[robot.team === "blue" ? "fillRect" : "strokeRect"](x - (scale * body.size[0]) / 2, top, scale * body.size[0], scale * robotHeight);
    const leg = readingsOf(world, robot)?.leg;
    if (!body.leg || leg === undefined) continue;
    const hip = [x + scale * body.leg.ahead, shown(origin, body.leg.height)[1]];
    /** @type {Point} */
    const foot = [hip[0] + scale * body.leg.length * Math.sin(leg), hip[1] + scale * body.leg.length * Math.cos(leg)];
    pen.strokeStyle = "white";
    pen.stroke(new Path2D(`M${x},${hip[1]} L${hip.join()} L${foot.join()}`));
    circle(foot, body.leg.footRadius, "fill", "white");
  }
  for (const { ball } of past) if (ball) circle(shown(placeOf(ball), (ball.height ?? 0) + ballRadius), 1.5 / scale, "fill", `${colours.ball}70`);
  if (world.ball) circle(shown(placeOf(world.ball), (world.ball.height ?? 0) + ballRadius), ballRadius, "fill", colours.ball);
}
