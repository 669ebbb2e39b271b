import { element, setText } from "./page.js";

/** @typedef {import("./messages.js").State} State */

const modeNames = { sim: "Simulator", real: "Real", mixed: "Mixed" };
let shownNotices = "";

/** @param {State} state */
function adviceFor(state) {
  if (state.arming === "faulted") return state.cause;
  if (state.mode === "sim") return state.stopped ? "Press A to play on." : "No real robot can move.";
  if (state.arming === "disarmed") return "The real robots are being sent stops. Press A to let them move.";
  return state.kickOffDue ? "Goal. Put the ball back on the centre spot." : "The real robots can move. Space stops them.";
}

/** @param {State} state */
function showBanner(state) {
  const simulated = state.mode === "sim" && state.arming !== "faulted";
  const arming = simulated ? (state.stopped ? "stopped" : "playing") : state.arming;
  document.body.dataset.state = simulated ? "sim" : state.arming;
  document.title = `${modeNames[state.mode]}, ${arming} · mirobridge`;
  setText("mode", modeNames[state.mode]);
  setText("arming", arming);
  setText("advice", adviceFor(state));
  setText("switch-label", state.mode === "sim" ? "To real" : "To simulator");
  setText("arm-label", state.mode === "sim" ? "Play" : "Arm");
  element("arm", HTMLButtonElement).disabled = state.mode === "sim" ? !state.stopped : state.arming === "armed";
}

/**
 * @param {State} state
 * @param {import("./messages.js").Field} field
 */
function showScore(state, field) {
  const left = field.blueSide === "left" ? "blue" : "yellow";
  const right = left === "blue" ? "yellow" : "blue";
  setText("left-team", `${left} · ${state.strategies[left] || "not driven"}`);
  setText("right-team", `${right} · ${state.strategies[right] || "not driven"}`);
  setText("score", `${state.score[left]} : ${state.score[right]}`);

  const clock = `${Math.floor(state.time / 60)}:${String(Math.floor(state.time % 60)).padStart(2, "0")}`;
  const figures = [field.name, clock, `cycle ${state.decisions}`];
  if (state.mode === "real" && state.shadowError !== null) {
    figures.push(`the simulator (dashed) is ${(100 * state.shadowError).toFixed(1)} cm off after a second`);
  }
  setText("figures", figures.join(" · "));
}

/** @param {State} state */
function showRobots(state) {
  const rows = state.driven.map((driven) => {
    const robot = state.world.robots.find(({ team, number }) => team === driven.team && number === driven.number);
    const notes = [robot?.seen ? "" : "unseen", driven.gentle ? "gentle" : "", driven.battery ? `${driven.battery.toFixed(1)} V` : ""];
    const row = document.createElement("tr");
    for (const text of [
      `${driven.team} ${driven.number}`,
      driven.real ? "real" : "simulated",
      Math.abs((driven.wanted[0] + driven.wanted[1]) / 2).toFixed(2),
      Math.abs(robot?.speed ?? 0).toFixed(2),
      notes.filter(Boolean).join(", "),
    ]) {
      row.insertCell().textContent = text;
    }
    return row;
  });
  element("robots", HTMLElement).replaceChildren(...rows);
}

/** @param {State} state */
function showNotices(state) {
  const notices = JSON.stringify(state.notices);
  if (notices === shownNotices) return;
  shownNotices = notices;
  const items = state.notices.map(({ level, text }) => Object.assign(document.createElement("li"), { className: level, textContent: text }));
  element("notices", HTMLElement).replaceChildren(...items.reverse());
}

/**
 * @param {State} state
 * @param {import("./messages.js").Field} field
 */
export function showStatus(state, field) {
  showBanner(state);
  showScore(state, field);
  showRobots(state);
  showNotices(state);
}

export function showOffline() {
  document.body.dataset.state = "offline";
  document.title = "Offline · mirobridge";
  setText("mode", "Offline");
  setText("arming", "reconnecting");
  setText("advice", "These keys do nothing now. If mirobridge is still running, use its terminal to stop the robots.");
}
