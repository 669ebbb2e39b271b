// Names come from files and from the network, so nothing here, or anywhere on the page, parses text as markup.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!found || (kind && !(found instanceof kind))) throw new Error(`The page has no #${id}.`);
  return /** @type {any} */ (found);
}

/** @param {string} id */
export const button = (id) => element(id, HTMLButtonElement);

/** @param {string} id */
export const buttonsIn = (id) => [...element(id).querySelectorAll("button")];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Leaves unchanged text alone, so that a screen reader does not repeat it and a selection survives.
 * @param {string | Element} target
 * @param {string} text
 */
export function setText(target, text) {
  const found = typeof target === "string" ? element(target) : target;
  if (found.textContent !== text) found.textContent = text;
}

/**
 * @param {Element} target
 * @param {boolean} pressed
 */
export function setPressed(target, pressed) {
  target.setAttribute("aria-pressed", String(pressed));
}

/** @type {WeakMap<Element, string>} */
const builtFrom = new WeakMap();

/**
 * Builds an element's children anew only when what they show has changed, and keeps the focus in its place.
 * @template T
 * @param {string | Element} target
 * @param {T} content
 * @param {(content: T) => (Node | string)[]} build
 */
export function fill(target, content, build) {
  const parent = typeof target === "string" ? element(target) : target;
  const text = JSON.stringify(content);
  if (builtFrom.get(parent) === text) return;
  builtFrom.set(parent, text);
  const controls = () => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll("button, input")]);
  const focused = controls().findIndex((control) => control === document.activeElement);
  parent.replaceChildren(...build(content));
  controls()[focused]?.focus({ preventScroll: true });
}

/** @type {WeakMap<Element, string>} */
const lastValues = new WeakMap();

/**
 * Shows the program's value in a control, without fighting a user who is in the middle of choosing.
 * @param {HTMLSelectElement | HTMLInputElement} control
 * @param {string} value
 */
export function setValue(control, value) {
  if (!control.contains(document.activeElement) || lastValues.get(control) !== value) control.value = value;
  lastValues.set(control, value);
}

/**
 * Sizes a canvas to its place on the page, and returns a cleared pen that draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshPen(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This browser cannot draw on a canvas.");
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return pen;
}

/** @type {Record<string, import("./messages.js").Point | undefined>} Right and up. */
export const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
