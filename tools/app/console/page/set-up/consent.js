// Each task that moves real robots is armed on its own, and ends if this page goes.
import { button, element, setText } from "../dom.js";
import { ask, on } from "../link.js";

/** @import { Request } from "../messages.js" */

const consent = element("consent");
export const withdraw = () => void (consent.hidden = true);

/**
 * @param {string} whatMoves a sentence
 * @param {Request} request is sent only if the user arms
 */
export function askConsent(whatMoves, request) {
  setText("consent-text", `${whatMoves} Take hands and tools off the field.`);
  button("consent-arm").onclick = () => {
    withdraw();
    ask(request);
    button("stop").focus();
  };
  consent.hidden = false;
  button("consent-cancel").focus();
  consent.scrollIntoView({ block: "nearest" });
}

button("consent-cancel").onclick = withdraw;
button("stop").addEventListener("click", withdraw);
on("lost", withdraw);
