// What the referee says, and the buttons that overrule it.
import { button, element, fill, make, setPressed, setText, setValue } from "../dom.js";
import { ask, live, on } from "../link.js";
import { callOf, teamsBySide } from "../scoreboard.js";
import { capital } from "../words.js";

/** @import { Ruling, Team } from "../messages.js" */

/** @type {Record<string, Ruling>} */
const usual = {
  Goal: { kind: "goal" },
  "No goal": { kind: "take_back_goal" },
  Penalty: { kind: "restart", restart: "penalty" },
  "Free kick": { kind: "restart", restart: "free_kick" },
  "Goal kick": { kind: "restart", restart: "goal_kick" },
};
/** @type {Record<string, Ruling>} */
const rare = { "Kick-off": { kind: "restart", restart: "kick_off" }, "Time-out": { kind: "time_out" }, Forfeit: { kind: "forfeit" } };

/** @param {Ruling} ruling */
const rule = (ruling) => ask({ do: "rule", ...ruling });

/**
 * What cannot be taken back takes a second press. A dialog would cover the stop button.
 * @param {HTMLButtonElement} target
 * @param {() => void} action
 */
function onSecondPress(target, action) {
  const label = target.textContent;
  target.onblur = () => (target.textContent = label);
  target.onclick = () => {
    const confirmed = target.textContent !== label;
    target.textContent = confirmed ? label : "Sure?";
    target.focus();
    if (confirmed) action();
  };
}

/**
 * @param {Record<string, Ruling>} rulings
 * @param {Team[]} teams
 */
function rowsOf(rulings, teams) {
  return Object.entries(rulings).flatMap(([label, ruling]) => [
    make("span", {}, label),
    ...teams.map((team) => {
      const give = make("button", { className: team, ariaLabel: `${label}, ${team}`, onclick: () => rule({ ...ruling, team }) }, capital(team));
      if (ruling.kind === "forfeit") onSecondPress(give, () => rule({ ...ruling, team }));
      return give;
    }),
  ]);
}

const period = element("period", HTMLSelectElement);

on("change", () => {
  const { state } = live;
  if (!state) return;
  setText("call", callOf(state));
  element("call").classList.toggle("urgent", state.phase !== "playing");
  const inMatch = state.period !== "free_play" && state.phase !== "over";
  element("match-start").hidden = inMatch;
  element("teams").classList.toggle("settled", inMatch);
  button("end-match").disabled = state.period === "free_play";
  button("halt").disabled = state.phase === "halted" || state.phase === "over";
  button("resume").disabled = state.phase === "playing" || state.phase === "over";
  setPressed(button("by-hand"), state.outsideReferee);
  setValue(period, state.period);
  fill("rulings", teamsBySide(state), (teams) => rowsOf(usual, teams));
  fill("more-rulings", teamsBySide(state), (teams) => rowsOf(rare, teams));
});

// A double click is one ruling, and its second half must not land on what the first has moved there.
for (const id of ["referee", "teams"]) element(id).addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
button("start-match").onclick = () =>
  ask({ do: "match", rules: element("rules", HTMLSelectElement).value, team: element("kicks-off", HTMLSelectElement).value });
button("halt").onclick = () => rule({ kind: "halt" });
button("resume").onclick = () => rule({ kind: "resume" });
button("free-ball").onclick = () => rule({ kind: "restart", restart: "free_ball" });
button("by-hand").onclick = () => rule({ kind: live.state?.outsideReferee ? "take_over" : "hand_over" });
onSecondPress(button("end-match"), () => rule({ kind: "free_play" }));
period.options[0].disabled = true;
period.onchange = () => rule({ kind: "set_period", period: period.value });
for (const [sign, name, x, y] of /** @type {const} */ ([["↖", "upper left", -1, 1], ["↗", "upper right", 1, 1], ["↙", "lower left", -1, -1], ["↘", "lower right", 1, -1]])) {
  const onclick = () => rule({ kind: "restart", restart: "free_ball", place: [0.3 * x, 0.3 * y] });
  element("quarters").append(make("button", { ariaLabel: `Free ball, ${name}`, onclick }, `${sign}\ufe0e`));
}
