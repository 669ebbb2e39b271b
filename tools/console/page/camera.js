import { colours, element, penFor } from "./page.js";

const canvas = element("camera", HTMLCanvasElement);
const placeholder = element("no-camera", HTMLElement);
const pen = penFor(canvas);
let staleTimer = 0;

/** @param {boolean} shown */
function reveal(shown) {
  canvas.hidden = !shown;
  placeholder.hidden = shown;
}

/**
 * @param {import("./messages.js").Point} pixel
 * @param {number} radius
 * @param {string} colour
 */
function ring(pixel, radius, colour) {
  pen.beginPath();
  pen.arc(pixel[0] + 0.5, pixel[1] + 0.5, radius, 0, 2 * Math.PI);
  pen.strokeStyle = pen.fillStyle = colour;
  pen.stroke();
}

/**
 * @param {Blob} jpeg
 * @param {import("./messages.js").Detections} found
 */
export async function drawCamera(jpeg, found) {
  const picture = await createImageBitmap(jpeg);
  canvas.width = found.width;
  canvas.height = found.height;
  pen.drawImage(picture, 0, 0);
  picture.close();

  const radius = found.width / 28;
  pen.lineWidth = radius / 10;
  pen.font = `bold ${0.8 * radius}px system-ui, sans-serif`;
  for (const robot of found.robots) {
    const [x, y] = robot.pixel;
    ring(robot.pixel, radius, robot.number === null ? colours.stranger : colours[robot.team]);
    pen.fillText(robot.number === null ? "?" : String(robot.number), x + 0.9 * radius, y - 0.9 * radius);
    if (robot.number === null) continue;
    pen.beginPath();
    for (const reach of [radius, 1.5 * radius]) pen.lineTo(x + reach * Math.cos(robot.angle), y - reach * Math.sin(robot.angle));
    pen.stroke();
  }
  if (found.ball) ring(found.ball, radius / 2, "white");

  // A frozen picture would pass for a still field.
  reveal(true);
  clearTimeout(staleTimer);
  staleTimer = setTimeout(() => reveal(false), 1500);
}
