// Every camera's picture, beside the field.
import { element, setText } from "../dom.js";
import { live, on } from "../link.js";
import { PictureView } from "../picture.js";
import { currentView } from "../views.js";

/** A frozen picture would pass for a still field. */
const staleAfter = 1500;
/** @type {{view: PictureView, timer: number}[]} */
const cameras = [];

function showAbsence() {
  element("no-camera").hidden = cameras.some(({ view }) => !view.root.hidden);
  element("picture-note").hidden = !element("no-camera").hidden || live.state?.mode !== "sim";
  setText("no-camera-text", live.state?.hasHardware ? "No picture is coming from the camera." : "No camera is connected.");
}

on("picture", (picture) => {
  if (currentView() !== "play" && currentView() !== "drive") return;
  if (!cameras[picture.camera]) {
    cameras[picture.camera] = { view: new PictureView(), timer: 0 };
    element("pictures").replaceChildren(...cameras.flatMap(({ view }) => view.root));
  }
  const camera = cameras[picture.camera];
  const { root } = camera.view;
  root.style.aspectRatio = `${picture.image.width} / ${picture.image.height}`;
  root.hidden = false;
  camera.view.show(picture);
  clearTimeout(camera.timer);
  camera.timer = setTimeout(() => {
    root.hidden = true;
    showAbsence();
  }, staleAfter);
  showAbsence();
});
on("change", showAbsence);
