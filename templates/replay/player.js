"use strict";
const byId = (id) => document.getElementById(id);
const { pieces, views } = JSON.parse(byId("reel").textContent);
const whole = (numbers) => numbers.map((number) => pieces[number]).join("");
const slider = byId("time");

// One step for each move of each turn. They are the same for every view, so
// that changing view keeps the time.
const steps = [];
const turnCount = Math.max(0, ...views.map((view) => view.turns.length));
for (let turn = 0; turn < turnCount; turn++) {
  const moves = Math.max(...views.map((view) => view.turns[turn]?.frames.length ?? 1)) - 1;
  for (let move = 0; move <= moves; move++) steps.push({ turn, move, moves });
  byId("turns").append(new Option("", steps.length - 1));
}
slider.max = Math.max(0, steps.length - 1);

let view = views[0];
let timer = null;

function show() {
  const step = steps[slider.valueAsNumber];
  const turn = view?.turns[step?.turn] ?? view?.turns.at(-1);
  if (!turn) return;
  // Players call a move a turn.
  const move = step.move === 0 ? ", start" : `, turn ${step.move}`;
  const when = turn.label + (step.moves > 0 ? move : "");
  byId("when").textContent = when;
  slider.setAttribute("aria-valuetext", when);
  byId("map").setAttribute("aria-label", `Map: ${view.name}, ${when}`);
  byId("map").innerHTML = whole(turn.frames[step.move] ?? turn.frames.at(-1));
  const text = whole(turn.text);
  if (byId("dispatch").textContent !== text) byId("dispatch").textContent = text;
  byId("back").disabled = step === steps[0];
  byId("forward").disabled = step === steps.at(-1);
  buttons.forEach((button, n) => button.setAttribute("aria-pressed", views[n] === view));
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function stepBy(count) {
  pause();
  slider.valueAsNumber += count;
  show();
}

function playFrom(step) {
  pause();
  slider.value = step;
  show();
  if (step + 1 >= steps.length) return;
  byId("play").textContent = "Pause";
  const endOfTurn = steps[step].move === steps[step].moves;
  timer = setTimeout(() => playFrom(step + 1), endOfTurn ? 1400 : 550);
}

const buttons = views.map((choice) => {
  const button = document.createElement("button");
  button.textContent = choice.name;
  button.onclick = () => {
    view = choice;
    show();
  };
  return byId("views").appendChild(button);
});

slider.oninput = () => stepBy(0);
byId("back").onclick = () => stepBy(-1);
byId("forward").onclick = () => stepBy(1);
byId("play").onclick = () => {
  if (timer !== null) return pause();
  playFrom(slider.value === slider.max ? 0 : slider.valueAsNumber);
};
document.onkeydown = (event) => {
  const count = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (count && event.target !== slider && !event.altKey && !event.metaKey) stepBy(count);
};
show();
