// A camera's picture, with what was found in it.
import { make, shape } from "./dom.js";
import { colours } from "./field.js";

/** @import { Picture, Point } from "./messages.js" */

export class PictureView {
  canvas = make("canvas", { role: "img", ariaLabel: "The camera’s picture, with what was found in it" });
  #found = shape("g", { "stroke-width": 2 });
  /** Whatever is added to it is placed in the picture's pixels. */
  overlay = /** @type {SVGSVGElement} */ (shape("svg", {}, this.#found));
  root = make("div", { className: "picture" }, this.canvas, this.overlay);

  /** @param {Picture} picture */
  show({ image, robots, ball }) {
    const { width, height } = image;
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.canvas.getContext("2d")?.drawImage(image, 0, 0);
    // Whole numbers are the centres of pixels.
    this.overlay.setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);

    const r = width / 30;
    const size = Math.max(0.6 * r, (11 * width) / Math.max(this.root.clientWidth, 200));
    const marks = robots.flatMap(({ team, number, pixel: [cx, cy], angle }) => {
      const stroke = number === null ? colours.unidentified : colours[team];
      const name = number === null ? "?" : `${team[0].toUpperCase()}${number}`;
      const [right, up] = [r * Math.cos(angle), r * Math.sin(angle)];
      const front = number === null ? [] : [shape("path", { d: `M${cx + right} ${cy - up}l${right / 2} ${-up / 2}`, stroke })];
      const y = up > 0.5 * r ? cy + r + size : cy - r - size / 3;
      return [shape("circle", { cx, cy, r, stroke }), ...front, shape("text", { x: cx, y, fill: stroke, "font-size": size }, name)];
    });
    if (ball) marks.push(shape("circle", { cx: ball[0], cy: ball[1], r: r / 2, stroke: "white" }));
    this.#found.replaceChildren(...marks);
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pixelOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.overlay.getScreenCTM()?.inverse());
    return this.inside([x, y]);
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  inside([x, y]) {
    /** @type {(value: number, side: number) => number} */
    const within = (value, side) => Math.round(10 * Math.min(Math.max(value, 0), side - 1)) / 10;
    return [within(x, this.canvas.width), within(y, this.canvas.height)];
  }
}
