import { button, setText } from "../dom.js";
import { ask, live } from "../link.js";
import { percent } from "../words.js";
import { look, seesTheField } from "./step.js";

button("watch-ball").onclick = () => ask({ do: live.progress?.work === "watching" ? "stop" : "ball" });

/** @type {import("./step.js").Step} */
export const ball = {
  name: "Ball",
  result: (progress) => (progress.ball ? "measured" : ""),
  enter: look,
  show(progress) {
    const { ball: model, work } = progress;
    button("watch-ball").disabled = !seesTheField(progress);
    setText("watch-ball", work === "watching" ? "That is enough" : "Start watching");
    button("watch-ball").classList.toggle("primary", !model);
    setText("ball-result", model ? `It slows by ${model.deceleration.toFixed(2)} m/s², and keeps ${percent(model.bounce)} of its speed off a wall.` : "");
  },
};
