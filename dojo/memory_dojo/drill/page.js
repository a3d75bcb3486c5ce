// A player and nothing more: every run, and whether an item lasts, is looked up in `data`.
"use strict";

const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const form = $("controls");
const stage = document.querySelector(".stage");
const fields = form.elements;
const TIERS = ["working", "session", "durable"];
const END = Number($("seek").max);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

let run, periods, shown, frame;
let time = 0;

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

const period = (days) => `${days} day${days === 1 ? "" : "s"}`;
const clock = (t) => `${Math.floor(t / 60)}:${String(Math.floor(t % 60)).padStart(2, "0")}`;
const sentence = (event) => event.text.replace(/\{(\w+)\}/g, (_, name) => period(periods[name]));

function toneOf(event) {
  if (event.kind === "outcome") return data.verdicts[run.verdict][0];
  return ["write", "leak"].includes(event.kind) ? "bad" : "";
}

function choose() {
  const invalid = form.querySelector("input:invalid");
  $("problem").textContent = invalid
    ? `Enter a whole number of days from ${invalid.min} to ${invalid.max}.`
    : "";
  // Or the last valid scenario would play under choices that say something else.
  stage.classList.toggle("waiting", Boolean(invalid));
  for (const control of stage.querySelectorAll("button, input")) control.disabled = Boolean(invalid);
  if (invalid) {
    $("preview").dataset.tone = "";
    $("preview-verdict").textContent = "None, until the days are mended";
    return restart();
  }
  periods = { days: fields.days.valueAsNumber, retention: fields.retention.valueAsNumber };
  const lasts = (BigInt(data.lasting[periods.retention]) >> BigInt(periods.days)) & 1n;
  const { policy, approve, keyed_by, returning } = fields;
  run = data.runs[[policy.value, +approve.checked, keyed_by.value, returning.value, lasts].join(" ")];

  const [tone, lesson] = data.verdicts[run.verdict];
  $("preview").dataset.tone = tone;
  $("preview-verdict").textContent = $("verdict").textContent = run.verdict;
  $("lesson").textContent = lesson;
  $("stored").textContent = run.stored;
  $("left").textContent = run.events.at(-1).durable.length;
  $("recalled").textContent = run.recalled;
  $("terms").textContent = `${period(periods.retention)}, by ${keyed_by.value}`;
  $("trace").replaceChildren(...run.events.map(traceRow));
  restart();
}

function traceRow(event) {
  const row = element("li");
  row.dataset.tone = toneOf(event);
  row.append(element("time", clock(event.at)), element("span", sentence(event)));
  return row;
}

function card(item, tier, event) {
  const node = element("div", "", "item");
  node.dataset.item = item;
  node.dataset.tone = "";
  node.append(element("span", item, "eyebrow"), element("span", data.said[item]));
  if (tier !== "durable" && event.user !== data.owner) {
    node.dataset.tone = "bad";
    node.append(element("b", `Leaked from ${data.owner} to ${event.user}`));
  } else if (event.without_consent.includes(item)) {
    node.dataset.tone = "bad";
    node.append(element("b", "Written without consent"));
  } else if (tier === "durable") {
    node.dataset.tone = "good";
    node.append(element("b", "Approved"));
  }
  return node;
}

function drawBoard(event, before) {
  const slot = (tier, index) => $(tier).querySelectorAll("li")[index];
  Object.keys(data.said).forEach((item, index) => {
    for (const tier of TIERS) {
      const here = slot(tier, index);
      here.replaceChildren(...(event[tier].includes(item) ? [card(item, tier, event)] : []));
      if (!here.firstChild || !before || before[tier].includes(item) || stillness.matches) continue;
      // A new card slides in from the tier that held the item, or else from working memory.
      const source = TIERS.findLast((each) => before[each].includes(item)) ?? "working";
      const from = slot(source, index).getBoundingClientRect();
      const to = here.getBoundingClientRect();
      const transform = `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
      here.firstChild.animate([{ transform, opacity: 0.2 }, { transform: "none", opacity: 1 }], {
        duration: 700,
        easing: "ease-in-out",
      });
    }
  });
}

function seek(to) {
  time = Math.min(Math.max(to, 0), END);
  $("seek").value = time;
  $("seek").setAttribute("aria-valuetext", `${Math.floor(time)} of ${END} seconds`);
  $("clock").textContent = `${clock(time)} / ${clock(END)}`;
  const index = run.events.findLastIndex((event) => event.at <= time);
  const event = run.events[index];
  if (event === shown) return;
  drawBoard(event, shown === run.events[index - 1] ? shown : null);
  shown = event;
  $("whose").textContent = event.user ? `${event.user}'s session` : "Between sessions";
  $("now").dataset.tone = toneOf(event);
  $("caption").textContent = sentence(event);
  $("caption").hidden = event.kind === "outcome";
  $("outcome").hidden = event.kind !== "outcome";
  [...$("trace").children].forEach((row, at) => {
    row.classList.toggle("ahead", at > index);
    row.ariaCurrent = at === index ? "step" : null;
  });
}

// On a phone the choices fill the screen, and the board is below them.
function showTheBoard() {
  if ($("now").getBoundingClientRect().bottom > innerHeight) stage.scrollIntoView();
}

function play() {
  pause();
  if (time >= END) seek(0);
  showTheBoard();
  document.querySelector(".player").classList.add("playing");
  let last = performance.now();
  frame = requestAnimationFrame(function tick() {
    const now = performance.now();
    // A hidden tab gets no frames, and should not come back to find the drill over.
    seek(time + Math.min((now - last) / 1000, 1) * $("speed").value);
    last = now;
    if (time < END) frame = requestAnimationFrame(tick);
    else pause();
  });
}

function pause() {
  cancelAnimationFrame(frame);
  document.querySelector(".player").classList.remove("playing");
}

function restart() {
  pause();
  shown = null;
  seek(0);
}

for (const tier of TIERS) {
  $(tier).querySelector("ul").append(...Object.keys(data.said).map(() => element("li")));
}
fields.days.max = fields.retention.max = data.longest;
for (const [name, value] of Object.entries(data.start)) {
  fields[name][name === "approve" ? "checked" : "value"] = value;
}
form.addEventListener("input", choose);
form.addEventListener("submit", (event) => event.preventDefault());
$("play").addEventListener("click", play);
$("pause").addEventListener("click", pause);
$("restart").addEventListener("click", restart);
$("next").addEventListener("click", () => {
  seek(run.events.find((it) => it.at > time)?.at ?? END);
  showTheBoard();
});
$("seek").addEventListener("input", () => seek($("seek").valueAsNumber));
choose();
