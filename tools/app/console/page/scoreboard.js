import { fill, make, setText } from "./dom.js";
import { capital, lastName, minutes, otherTeam } from "./words.js";

/** @import { Referee, State, Team } from "./messages.js" */

const callShownFor = 4; // seconds of play
const waits = {
  nothing: "",
  ball: "Put the ball on the cross.",
  hand: "Take your hand away.",
  robots: "The robots are taking their places.",
  team: "Waiting for a team to come back.",
  whistle: "Waiting for the whistle: Play on.",
};

/** @param {Referee} referee */
export function callOf({ phase, call, winner, waitLeft, waitingFor, sinceRestart }) {
  if (phase === "over") return winner ? `Full time: ${winner} wins.` : "Full time: a draw.";
  if (phase === "halted") return "Halted by the referee.";
  if (phase === "time-out" || phase === "half time") return `${capital(phase)}${waitLeft === null ? "" : `, ${minutes(Math.max(waitLeft, 0))} left`}.`;
  if (!call || (phase === "playing" && sinceRestart > callShownFor)) return "";
  const given = `${capital(call.kind)}${call.team ? ` for ${call.team}` : ""}${call.reason ? `: ${call.reason}` : ""}.`;
  return phase === "placing" ? `${given} ${waits[waitingFor]}` : given;
}

/**
 * @param {Referee} referee
 * @returns {[Team, Team]} those that defend the left goal and the right
 */
export function teamsBySide(referee) {
  const left = referee.blueSide === "left" ? "blue" : "yellow";
  return [left, otherTeam(left)];
}

/**
 * Each team stands on the side that it defends.
 * @param {string} prefix of the scoreboard's ids
 * @param {State} state
 * @param {string} [scene] its name, in place of a game
 */
export function showScore(prefix, { referee, strategies, loading, world }, scene) {
  const teams = teamsBySide(referee);
  teams.forEach((team, index) => {
    const strategy = loading[team] ? `loading ${lastName(loading[team])}…` : lastName(strategies[team]) || "not driven";
    const absent = scene !== undefined && !world.robots.some((robot) => robot.team === team);
    fill(`${prefix}${index === 0 ? "left" : "right"}-team`, [team, strategy, absent], () =>
      absent ? [] : [make("span", { className: team }, capital(team)), make("small", {}, strategy)],
    );
  });
  setText(`${prefix}score`, teams.map((team) => referee.score[team]).join(" : "));
  const kicks = referee.period === "shoot-out" ? ` ${teams.map((team) => referee.shootOut[team]).join(" : ")}` : "";
  const time = referee.timeLeft === null ? minutes(referee.clock) : minutes(Math.max(Math.ceil(referee.timeLeft), 0));
  setText(`${prefix}clock`, scene === undefined ? `${time} · ${referee.period}${kicks}` : `${minutes(world.time)} · ${scene}`);
}
