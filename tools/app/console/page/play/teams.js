// Who plays, where, and on which side.
import { buttonsIn, element, fill, setPressed, setValue } from "../dom.js";
import { ask, fetchData, live, on, redraw } from "../link.js";
import { teamsBySide } from "../scoreboard.js";
import { currentView } from "../views.js";
import { lastName, otherTeam } from "../words.js";

/** @import { Choice, Team } from "../messages.js" */

const pickers = { own: element("strategy", HTMLSelectElement), other: element("opponent", HTMLSelectElement) };
/** @type {{strategies: Choice[], rules: Choice[]}} */
let offer = { strategies: [], rules: [] };

async function lookForFiles() {
  offer = await fetchData("offer").catch(() => offer);
  redraw();
}

/**
 * @param {HTMLSelectElement} picker
 * @param {string} current
 */
function showStrategy(picker, current) {
  const names = offer.strategies.map(({ value }) => value);
  const unlisted = names.includes(current) ? undefined : current;
  fill(picker, { names, unlisted }, () => [
    ...(unlisted === undefined ? [] : [Object.assign(new Option(unlisted || "not driven", unlisted, false, true), { disabled: true })]),
    ...names.map((name) => new Option(lastName(name), name, false, name === current)),
  ]);
  setValue(picker, current);
}

on("scene", (scene) => scene.settingUp || lookForFiles());
// A strategy is written in another window.
addEventListener("focus", lookForFiles);
on("change", () => {
  const { state } = live;
  if (!state || currentView() !== "play") return;
  for (const mode of buttonsIn("modes")) setPressed(mode, mode.value === state.mode);
  buttonsIn("sides").forEach((side, index) => setPressed(side, teamsBySide(state)[index] === state.team));
  /** @param {Team} team */
  const playing = (team) => state[team].loading || state[team].strategy;
  showStrategy(pickers.own, playing(state.team));
  showStrategy(pickers.other, playing(otherTeam(state.team)));
  fill("rules", offer.rules, (rules) => rules.map(({ value }) => new Option(lastName(value), value, false, value === state.rules)));
});

for (const mode of buttonsIn("modes")) mode.onclick = () => ask({ do: "mode", mode: mode.value });
for (const side of buttonsIn("sides")) side.onclick = () => ask({ do: "side", side: side.value });
pickers.own.onchange = () => live.state && ask({ do: "strategy", team: live.state.team, name: pickers.own.value });
pickers.other.onchange = () => live.state && ask({ do: "strategy", team: otherTeam(live.state.team), name: pickers.other.value });
