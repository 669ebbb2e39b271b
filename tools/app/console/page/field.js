// Draws a field and what is on it. Shape and words carry all that colour does.
import { freshPen } from "./dom.js";
import { drawScenery, drawSensors } from "./scenery.js";
import { isSeen, placeOf, pointsOf, readingsOf, robotsIn } from "./status.js";
import { sameRobot } from "./words.js";

/** @import { Drawing, Field, Point, RobotId, State, Thing, World } from "./messages.js" */

/**
 * @typedef {object} Extras
 * @property {Set<string>} layers
 * @property {World[]} past the last seconds, oldest first
 * @property {RobotId | "ball"} [picked]
 * @property {[Point, Point]} [aim]
 */

export const colours = { blue: "#5aa2ff", yellow: "#f5cf52", ball: "#ff8326", unidentified: "#aab2b9", drawing: "#8fe3cb", floor: "#17211f" };

/**
 * The robots that stand visibly elsewhere in `other`. An outline on top of the rest would only blur them.
 * @param {World | undefined} other
 * @param {World} world
 */
function astray(other, world) {
  return robotsIn(other).filter((robot) => {
    const now = robotsIn(world).find((one) => sameRobot(one, robot));
    return !now || Math.hypot(now.x - robot.x, now.y - robot.y) > 0.008 || Math.cos((now.heading ?? 0) - (robot.heading ?? 0)) < 0.98;
  });
}

export class FieldView {
  /** @type {CanvasRenderingContext2D} */
  #pen;
  #canvas;
  #scale = 1; // CSS pixels a metre
  #size = 0; // of a robot
  /** @type {Field | undefined} */
  #field;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#pen = freshPen(canvas);
  }

  /**
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Point}
   */
  placeOf({ clientX, clientY }) {
    const box = this.#canvas.getBoundingClientRect();
    return [(clientX - box.x - box.width / 2) / this.#scale, (box.y + box.height / 2 - clientY) / this.#scale];
  }

  /** @param {number} pixels */
  metres(pixels) {
    return pixels / this.#scale;
  }

  /**
   * @param {Field} field
   * @param {State} state
   * @param {Extras} extras
   */
  draw(field, state, { layers, past, picked, aim }) {
    const { world, drawings = [] } = state;
    const restarted = state.phase === "playing" ? world.time - state.sinceRestart : 0;
    this.#fit(field);
    this.#pitch(field, state.blueSide);
    const captions = field.scenery ? drawScenery(this.#pen, field.scenery, field.outline, world.time, this.metres(1)) : [];
    for (const { at, text } of captions) this.#label(at, text, 12, "#ffffff90");
    if (layers.has("trails")) this.#trails(past.filter(({ time }) => time >= restarted), field);
    if (layers.has("predictions")) this.#predictions(state);
    if (layers.has("shadow")) for (const robot of astray(state.shadow, world)) this.#outline(robot, colours[robot.team], [5, 4]);
    if (state.phase === "placing") for (const place of state.lineUp ?? []) this.#outline(place, "#ffffff55", [1, 4]);
    if (layers.has("drawings")) for (const drawing of drawings) this.#drawing(drawing);
    for (const { x, y, number } of world.strangers ?? []) {
      this.#disc([x, y], 0.55 * this.#size, colours.unidentified);
      this.#label([x, y], `?${number}`, 0.5 * this.#size * this.#scale, colours.floor);
    }
    for (const robot of robotsIn(world)) this.#robot(robot, world);
    if (world.ball && isSeen(world.ball)) this.#ball(world.ball, Math.max(field.ballRadius, this.metres(4)));
    if (world.ball && !isSeen(world.ball)) this.#ring(placeOf(world.ball), field.ballRadius, colours.ball, [3, 3]);
    if (layers.has("drawings")) for (const drawing of drawings) this.#caption(drawing, field);
    if (state.call && state.waitingFor === "ball") this.#target(placeOf(state.call.ball));

    const held = picked === "ball" ? world.ball : robotsIn(world).find((robot) => sameRobot(robot, picked));
    if (held) this.#ring(placeOf(held), picked === "ball" ? 2 * field.ballRadius : 0.9 * this.#size, "white");
    if (aim) this.#arrow(...aim, "white");
  }

  /**
   * Sets the pen to draw in metres, with y up.
   * @param {Field} field
   */
  #fit(field) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    /** @param {0 | 1} axis */
    const extent = (axis) => 2 * Math.max(...field.outline.map((corner) => corner[axis])) + 0.04;
    this.#scale = Math.max(Math.min(width / extent(0), height / extent(1)), 1);
    this.#size = field.robotSize;
    this.#field = field;
    this.#pen = freshPen(this.#canvas);
    this.#pen.transform(this.#scale, 0, 0, -this.#scale, width / 2, height / 2);
    this.#pen.lineJoin = this.#pen.lineCap = "round";
  }

  /**
   * @param {string} colour
   * @param {number} width pixels, as are the dashes
   * @param {number[]} dashes
   */
  #stroke(colour, width, dashes = []) {
    this.#pen.strokeStyle = colour;
    this.#pen.lineWidth = this.metres(width);
    this.#pen.setLineDash(dashes.map((dash) => this.metres(dash)));
    this.#pen.stroke();
  }

  /** @param {Point[][]} lines */
  #path(...lines) {
    this.#pen.beginPath();
    for (const line of lines) line.forEach((point, index) => (index === 0 ? this.#pen.moveTo(...point) : this.#pen.lineTo(...point)));
  }

  /**
   * @param {Point} centre
   * @param {number} radius
   * @param {string} colour
   * @param {number[]} [dashes]
   */
  #ring(centre, radius, colour, dashes) {
    this.#pen.beginPath();
    this.#pen.arc(...centre, Math.abs(radius), 0, 2 * Math.PI);
    this.#stroke(colour, 2, dashes);
  }

  /**
   * @param {Point} centre
   * @param {number} radius
   * @param {string} colour
   */
  #disc(centre, radius, colour) {
    this.#pen.beginPath();
    this.#pen.arc(...centre, radius, 0, 2 * Math.PI);
    this.#pen.fillStyle = colour;
    this.#pen.fill();
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {string} colour
   */
  #arrow(from, to, colour) {
    const back = Math.atan2(from[1] - to[1], from[0] - to[0]);
    /** @type {(turn: number) => Point} */
    const barb = (turn) => [to[0] + this.metres(11) * Math.cos(back + turn), to[1] + this.metres(11) * Math.sin(back + turn)];
    this.#path([from, to], [barb(-0.45), to, barb(0.45)]);
    this.#stroke(colour, 2);
  }

  /**
   * @param {Point} position
   * @param {string} text
   * @param {number} size pixels
   * @param {string} colour
   * @param {boolean} [backed] on a dark plate, and kept inside the picture
   */
  #label([x, y], text, size, colour, backed) {
    const pen = this.#pen;
    pen.save();
    pen.scale(1 / this.#scale, -1 / this.#scale);
    pen.font = `${backed ? 500 : 700} ${size}px Inter, system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    const half = pen.measureText(text).width / 2 + 5;
    const room = backed ? Math.max(this.#canvas.clientWidth / 2 - half, 0) : Infinity;
    pen.translate(Math.min(Math.max(x * this.#scale, -room), room), -y * this.#scale);
    pen.fillStyle = "#101417d0";
    if (backed) pen.fillRect(-half, -0.7 * size, 2 * half, 1.4 * size);
    pen.fillStyle = colour;
    pen.fillText(text, 0, 0.06 * size);
    pen.restore();
  }

  /**
   * Each goal has the initial of the team that defends it.
   * @param {Field} field
   * @param {string} blueSide
   */
  #pitch(field, blueSide) {
    this.#path(field.outline);
    this.#pen.closePath();
    this.#stroke("#4d5860", 0.03 * this.#scale);
    this.#pen.fillStyle = colours.floor;
    this.#pen.fill();
    this.#path(...field.lines);
    this.#stroke("#6c7c77", 1.2);
    if (field.scenery) return;
    const back = Math.max(...field.outline.map(([x]) => x));
    const x = ((blueSide === "left" ? -1 : 1) * (back + field.length / 2)) / 2;
    const size = 0.6 * (back - field.length / 2) * this.#scale;
    this.#label([x, 0], "B", size, `${colours.blue}70`);
    this.#label([-x, 0], "Y", size, `${colours.yellow}70`);
  }

  /**
   * @param {World[]} past
   * @param {Field} field
   */
  #trails(past, field) {
    /** @type {(thingIn: (world: World) => Thing | undefined, colour: string) => void} */
    const trail = (thingIn, colour) => {
      const points = past.map(thingIn).map((thing) => thing && placeOf(thing));
      for (let i = 1; i < points.length; i++) {
        const [from, to] = [points[i - 1], points[i]];
        // What was put somewhere else has not travelled there.
        if (!from || !to || Math.hypot(to[0] - from[0], to[1] - from[1]) > field.length / 10) continue;
        this.#pen.globalAlpha = (0.55 * i) / points.length;
        this.#path([from, to]);
        this.#stroke(colour, 2.5);
      }
    };
    this.#pen.lineCap = "butt";
    for (const robot of robotsIn(past.at(-1))) {
      trail((world) => robotsIn(world).find((other) => sameRobot(other, robot)), colours[robot.team]);
    }
    trail((world) => world.ball, colours.ball);
    this.#pen.lineCap = "round";
    this.#pen.globalAlpha = 1;
  }

  /** @param {State} state */
  #predictions({ ahead, ballPath, world }) {
    for (const robot of astray(ahead, world)) this.#outline(robot, `${colours[robot.team]}66`, []);
    this.#path(pointsOf(ballPath));
    this.#stroke(colours.ball, 2.5, [0.1, 7]);
  }

  /**
   * @param {Thing} place
   * @param {() => void} draw
   */
  #at({ x, y, heading = 0 }, draw) {
    this.#pen.save();
    this.#pen.translate(x, y);
    this.#pen.rotate(heading);
    draw();
    this.#pen.restore();
  }

  /**
   * In the air it is nearer the eye, and has its height beside it.
   * @param {Thing} ball
   * @param {number} radius
   */
  #ball({ x, y, height = 0 }, radius) {
    this.#disc([x, y], radius * (1 + 2 * Math.min(height, 1)), colours.ball);
    if (height >= 0.01) this.#label([x, y + 2 * radius + this.metres(12)], `↑ ${Math.round(100 * height)} cm`, 12, colours.ball);
  }

  /**
   * @param {RobotId} robot
   * @returns {Point} long and wide
   */
  #sizeOf(robot) {
    return this.#field?.scenery?.bodies.find((body) => sameRobot(body, robot))?.size ?? [this.#size, this.#size];
  }

  /**
   * @param {Thing} place
   * @param {string} colour
   * @param {number[]} dashes
   */
  #outline(place, colour, dashes) {
    this.#at(place, () => {
      this.#pen.beginPath();
      const [long, wide] = this.#sizeOf(place);
      this.#pen.rect(-long / 2, -wide / 2, long, wide);
      this.#stroke(colour, 1.5, dashes);
    });
  }

  /**
   * Blue robots are solid and yellow ones hollow. A white bar marks the front.
   * @param {Thing} robot
   * @param {World} world
   */
  #robot(robot, world) {
    const [pen, [long, size], solid] = [this.#pen, this.#sizeOf(robot), robot.team === "blue"];
    pen.globalAlpha = isSeen(robot) ? 1 : 0.35;
    this.#at(robot, () => {
      pen.fillStyle = colours[robot.team];
      pen.fillRect(-long / 2, -size / 2, long, size);
      pen.fillStyle = "#101417";
      if (!solid) pen.fillRect(-0.38 * long, -0.38 * size, 0.76 * long, 0.76 * size);
      pen.fillStyle = "white";
      pen.fillRect(0.36 * long, -size / 2, 0.14 * long, size);
      drawSensors(pen, readingsOf(world, robot), long / 2, this.metres(1));
    });
    const [[x, y], number, room] = [placeOf(robot), String(robot.number), 0.58 * size * this.#scale];
    // On a large field the number would not be legible inside.
    if (room < 9) this.#label([x, y - 0.7 * size - this.metres(6)], number, 11, colours[robot.team]);
    else this.#label([x, y], number, room, solid ? "#081421" : colours.yellow);
    pen.globalAlpha = 1;
  }

  /** @param {Drawing} drawing */
  #drawing({ shape, points, radius, score }) {
    const [at, to] = pointsOf(points);
    const worth = Math.min(Math.max(score ?? 0.5, 0), 1);
    this.#pen.globalAlpha = 0.35 + 0.55 * worth;
    if (shape === "circle") this.#ring(at, radius, colours.drawing);
    if (shape === "arrow") this.#arrow(at, to, colours.drawing);
    if (shape === "dot") this.#disc(at, this.metres(1.5) + 0.22 * this.#size * worth, colours.drawing);
    if (shape === "line") {
      this.#path([at, to]);
      this.#stroke(colours.drawing, 1.5);
    }
    this.#pen.globalAlpha = 1;
  }

  /**
   * @param {Drawing} drawing
   * @param {Field} field
   */
  #caption({ shape, points, score, label }, field) {
    const [at] = pointsOf(points);
    const size = Math.min(Math.max((field.length * this.#scale) / 48, 10), 17);
    const above = at[1] + (at[1] > 0.3 * field.length ? -1 : 1) * (0.75 * this.#size + this.metres(size));
    if (label) this.#label([at[0], above], label, size, colours.drawing, true);
    else if (shape === "circle" && score !== undefined) this.#label(at, String(Math.round(100 * score)), size, colours.drawing);
  }

  /** @param {Point} place */
  #target([x, y]) {
    const reach = Math.max(0.07, this.metres(20));
    this.#ring([x, y], 0.6 * reach, "white");
    this.#path([[x - reach, y], [x + reach, y]], [[x, y - reach], [x, y + reach]]);
    this.#stroke("white", 2);
    this.#label([x, y - reach - this.metres(14)], "Ball here", 16, "white", true);
  }
}
