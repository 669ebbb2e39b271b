import { colours, element, penFor } from "./page.js";

/**
 * @typedef {import("./messages.js").Field} Field
 * @typedef {import("./messages.js").Point} Point
 * @typedef {import("./messages.js").World} World
 */

const canvas = element("field", HTMLCanvasElement);
const pen = penFor(canvas);

/**
 * Sets the pen to draw in metres, with y up.
 * @param {Field} field
 */
function fitTo(field) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  /** @param {0 | 1} axis */
  const extent = (axis) => 2 * Math.max(...field.outline.map((corner) => corner[axis])) + 0.06;
  const scale = Math.min(canvas.width / extent(0), canvas.height / extent(1));
  pen.setTransform(scale, 0, 0, -scale, canvas.width / 2, canvas.height / 2);
}

/** @param {Field} field */
function drawPitch(field) {
  pen.beginPath();
  for (const corner of field.outline) pen.lineTo(...corner);
  pen.closePath();
  pen.lineWidth = 0.03;
  pen.strokeStyle = "#59636c";
  pen.stroke();
  pen.fillStyle = "#1d2a26";
  pen.fill();

  pen.beginPath();
  for (const [from, to] of field.lines) {
    pen.moveTo(...from);
    pen.lineTo(...to);
  }
  pen.lineWidth = 0.003;
  pen.strokeStyle = "#8b9a94";
  pen.stroke();
}

/**
 * @param {Point} position
 * @param {string} text
 * @param {number} size
 * @param {string} colour
 */
function drawLabel(position, text, size, colour) {
  pen.save();
  pen.translate(...position);
  // Browsers do not draw a font of less than a pixel well, whatever the transform.
  pen.scale(size / 20, -size / 20);
  pen.font = "bold 20px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = colour;
  pen.fillText(text, 0, 1);
  pen.restore();
}

/**
 * Blue robots are solid and yellow ones hollow, so colour is not the only difference. A white bar marks the front.
 * @param {import("./messages.js").Robot} robot
 * @param {number} size
 */
function drawRobot(robot, size) {
  const solid = robot.team === "blue";
  pen.save();
  pen.globalAlpha = robot.seen ? 1 : 0.35;
  pen.translate(...robot.position);
  pen.rotate(robot.heading);
  pen.fillStyle = colours[robot.team];
  pen.fillRect(-size / 2, -size / 2, size, size);
  pen.fillStyle = "#14181c";
  if (!solid) pen.fillRect(-0.37 * size, -0.37 * size, 0.74 * size, 0.74 * size);
  pen.fillStyle = "white";
  pen.fillRect(0.37 * size, -size / 2, 0.13 * size, size);
  pen.restore();
  drawLabel(robot.position, String(robot.number), 0.6 * size, solid ? "#0b1520" : colours.yellow);
}

/**
 * @param {Point} centre
 * @param {number} radius
 * @param {string} colour
 */
function drawDisc(centre, radius, colour) {
  pen.beginPath();
  pen.arc(...centre, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

/**
 * @param {World} shadow
 * @param {number} size
 */
function drawShadow(shadow, size) {
  for (const robot of shadow.robots) {
    pen.save();
    pen.translate(...robot.position);
    pen.rotate(robot.heading);
    pen.setLineDash([0.008, 0.008]);
    pen.lineWidth = 0.003;
    pen.strokeStyle = colours[robot.team];
    pen.strokeRect(-size / 2, -size / 2, size, size);
    pen.restore();
  }
}

/**
 * @param {Field} field
 * @param {World} world
 * @param {World | null} shadow
 */
export function drawField(field, world, shadow) {
  fitTo(field);
  drawPitch(field);
  if (shadow) drawShadow(shadow, field.robotSize);
  for (const stranger of world.strangers) {
    drawDisc(stranger.position, 0.55 * field.robotSize, colours.stranger);
    drawLabel(stranger.position, `?${stranger.number}`, 0.5 * field.robotSize, "#14181c");
  }
  for (const robot of world.robots) drawRobot(robot, field.robotSize);
  if (world.ball) drawDisc(world.ball.position, field.ballRadius, world.ball.seen ? colours.ball : `${colours.ball}66`);
}
