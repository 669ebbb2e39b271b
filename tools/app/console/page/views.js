// Which view is shown: the one in the address, unless the program is busy with something else.
import { element, setText } from "./dom.js";
import { live, on, redraw } from "./link.js";
import { lastName } from "./words.js";

const tabs = [...document.querySelectorAll("nav a")].filter((tab) => tab instanceof HTMLAnchorElement);

function chosenTab() {
  return tabs.find((tab) => tab.hash === location.hash) ?? tabs[live.scene?.settingUp ? tabs.length - 1 : 0];
}

export function currentView() {
  const chosen = chosenTab().hash.slice(1);
  if (!live.scene?.settingUp) return chosen === "set-up" ? "invitation" : chosen;
  return chosen === "set-up" ? chosen : "away";
}

on("change", () => {
  setText("lab-name", live.scene ? lastName(live.scene.lab) || "No lab file" : "");
  element("lab-name").title = live.scene?.lab ?? "";
  for (const tab of tabs) tab.ariaCurrent = tab === chosenTab() ? "page" : null;

  const view = currentView();
  if (document.body.dataset.view === view) return;
  document.body.dataset.view = view;
  document.querySelector("main")?.scrollTo(0, 0);
  for (const part of document.querySelectorAll("[data-views]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-views")?.split(" ").includes(view));
  }
});
addEventListener("hashchange", redraw);
