// Every control with a `data-key` shows that key of the lab file, and saves it when it is changed.
import { fill, make, setValue } from "../dom.js";
import { ask, live } from "../link.js";
import { lastName } from "../words.js";

/** @import { Choice, Progress } from "../messages.js" */

/** @type {Record<string, string | undefined>} */
const defaults = { team: "blue", side: "left", "radio.format": "mirobridge", "camera.exposure": "0.004" };
let afterSetting = () => {};

/** @param {string} key under `camera`, it is the chosen camera's */
export function fullKey(key) {
  const camera = live.progress?.camera ?? 0;
  return camera > 0 ? key.replace(/^camera\./, `more_cameras.${camera - 1}.`) : key;
}

/**
 * @param {string} key
 * @param {string} text
 */
function set(key, text) {
  ask({ do: "set", key: fullKey(key), text: text.trim() });
  afterSetting();
}

/**
 * @param {Choice[]} choices
 * @param {string} key
 * @param {string} current
 */
function choiceButtons(choices, key, current) {
  if (choices.length === 0) return [make("p", { className: "faint" }, "None was found. Plug it in, and look again.")];
  return choices.map(({ value, description }) =>
    make("button", { title: value, ariaPressed: String(value === current), onclick: () => set(key, value) }, lastName(value), make("small", {}, description)),
  );
}

/**
 * @param {Choice[]} choices
 * @param {string} current
 */
function options(choices, current) {
  const listed = choices.map(({ value, description }) => new Option(`${lastName(value)}: ${description}`, value, false, value === current));
  return choices.some(({ value }) => value === current) ? listed : [new Option(current, current, false, true), ...listed];
}

/** @param {Progress} progress */
export function showSettings(progress) {
  for (const control of document.querySelectorAll("[data-key]")) {
    const key = control.getAttribute("data-key") ?? "";
    const current = progress.keys[fullKey(key)] ?? (key === "field" ? progress.field : (defaults[key] ?? ""));
    const choices = progress.equipment[control.getAttribute("data-choices") ?? ""];
    if (control instanceof HTMLSelectElement) {
      if (choices) fill(control, { choices, current }, () => options(choices, current));
      setValue(control, choices ? current : current.toLowerCase());
    } else if (control instanceof HTMLInputElement) {
      // What is on the list is shown there.
      const listed = Object.values(progress.equipment).some((all) => all.some(({ value }) => value === current));
      setValue(control, listed && !control.list ? "" : current);
    } else {
      fill(control, { choices, current }, () => choiceButtons(choices, key, current));
    }
  }
}

/** @param {() => void} then */
export function saveChanges(then) {
  afterSetting = then;
  addEventListener("change", ({ target }) => {
    if ((target instanceof HTMLInputElement || target instanceof HTMLSelectElement) && target.dataset.key) set(target.dataset.key, target.value);
  });
}
