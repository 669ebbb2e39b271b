// What the referee says, and the buttons that overrule it.
import { button, element, fill, make, setPressed, setText, setValue } from "../dom.js";
import { ask, live, on } from "../link.js";
import { callOf, teamsBySide } from "../scoreboard.js";
import { capital } from "../words.js";

/** @import { Ruling, Team } from "../messages.js" */

/** @type {Record<string, Ruling>} */
const usual = {
  Goal: { kind: "goal" },
  "No goal": { kind: "no goal" },
  Penalty: { kind: "restart", restart: "penalty" },
  "Free kick": { kind: "restart", restart: "free kick" },
  "Goal kick": { kind: "restart", restart: "goal kick" },
};
/** @type {Record<string, Ruling>} */
const rare = { "Kick-off": { kind: "restart", restart: "kick-off" }, "Time-out": { kind: "time-out" }, Forfeit: { kind: "forfeit" } };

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
  const referee = live.state?.referee;
  if (!referee) return;
  setText("call", callOf(referee));
  element("call").classList.toggle("urgent", referee.phase !== "playing");
  const inMatch = referee.period !== "free play" && referee.phase !== "over";
  element("match-start").hidden = inMatch;
  element("teams").classList.toggle("settled", inMatch);
  button("end-match").disabled = referee.period === "free play";
  button("halt").disabled = referee.phase === "halted" || referee.phase === "over";
  button("resume").disabled = referee.phase === "playing" || referee.phase === "over";
  setPressed(button("by-hand"), referee.outside);
  setValue(period, referee.period);
  fill("rulings", teamsBySide(referee), (teams) => rowsOf(usual, teams));
  fill("more-rulings", teamsBySide(referee), (teams) => rowsOf(rare, teams));
});

// A double click is one ruling, and its second half must not land on what the first has moved there.
for (const id of ["referee", "teams"]) element(id).addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
button("start-match").onclick = () =>
  ask({ do: "match", name: element("rules", HTMLSelectElement).value, team: element("kicks-off", HTMLSelectElement).value });
button("halt").onclick = () => rule({ kind: "halt" });
button("resume").onclick = () => rule({ kind: "resume" });
button("free-ball").onclick = () => rule({ kind: "restart", restart: "free ball" });
button("by-hand").onclick = () => rule({ kind: live.state?.referee.outside ? "take over" : "hand over" });
onSecondPress(button("end-match"), () => rule({ kind: "free play" }));
period.options[0].disabled = true;
period.onchange = () => rule({ kind: "period", period: period.value });
for (const [sign, name, x, y] of /** @type {const} */ ([["↖", "upper left", -1, 1], ["↗", "upper right", 1, 1], ["↙", "lower left", -1, -1], ["↘", "lower right", 1, -1]])) {
  const onclick = () => rule({ kind: "restart", restart: "free ball", place: [0.3 * x, 0.3 * y] });
  element("quarters").append(make("button", { ariaLabel: `Free ball, ${name}`, onclick }, `${sign}\ufe0e`));
}
