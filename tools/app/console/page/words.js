export const modeNames = { sim: "Simulator", real: "Real", mixed: "Mixed" };

/** @type {Record<string, string>} */
const spellings = { kick_off: "kick-off", time_out: "time-out", shoot_out: "shoot-out", first_overtime: "overtime" };

/** @param {string} word one of the program's choices, such as `free_ball` */
export const spelt = (word) => spellings[word] ?? word.replaceAll("_", " ");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * The program's messages are written for a terminal. One that starts with a file's name or a key keeps its spelling.
 * @param {string} text
 */
export function sentence(text) {
  const start = /^[a-z]+[ ,]/.test(text) ? capital(text) : text;
  return /[.?!]$|\n|^$/.test(start) ? start : `${start}.`;
}

/** @param {number} seconds */
export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** @param {number | undefined} share */
export const percent = (share) => (share === undefined ? "–" : `${Math.round(100 * share)}\u00a0%`);

/** @param {string} path */
export const lastName = (path) => path.replace(/\/+$/, "").split("/").at(-1) ?? path;

/** @param {import("./messages.js").RobotId} robot */
export const robotName = ({ team, number }) => `${capital(team)} ${number}`;

/**
 * @param {import("./messages.js").RobotId | null | undefined} a
 * @param {import("./messages.js").RobotId | null | undefined} b
 */
export const sameRobot = (a, b) => Boolean(a && b && a.team === b.team && a.number === b.number);

/**
 * @param {import("./messages.js").Team} team
 * @returns {import("./messages.js").Team}
 */
export const otherTeam = (team) => (team === "blue" ? "yellow" : "blue");
