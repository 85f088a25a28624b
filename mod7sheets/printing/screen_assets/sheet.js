// A section has one kind of roll, and runs through all its sheets. The browser keeps two things:
// - for each sheet, a list with an entry for each roll that is gone: the index of the cell that was
//   picked, or null if the roll was skipped;
// - for each section, its throws: the rolls from `start` up to `end` that were taken at one `time`,
//   but for those that were `passed` over since they were gone already, and how many more were asked
//   for but `missing`. Another file of the same person may have used the rolls of a later sheet.
const forgets = document.getElementById("forgets");
const words = document.querySelector(".sheets").dataset;
const histories = []; // for each section, a function that gives its throws as { time, item }

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

const small = (text) => element("small", ` ${text}`);

// Gives `otherwise` if the browser keeps nothing, or nothing readable, or has failed to keep the latest.
function recall(key, otherwise) {
  if (!forgets.hidden) return otherwise;
  try {
    const kept = JSON.parse(localStorage.getItem(`mod7sheets ${key}`));
    return Array.isArray(kept) ? kept : otherwise;
  } catch {
    return otherwise;
  }
}

function keep(key, list) {
  try {
    localStorage.setItem(`mod7sheets ${key}`, JSON.stringify(list));
  } catch {
    forgets.hidden = false;
  }
}

// Takes the rolls out of the page. Each is { sheet, index, faces }, with a face for each cell.
function takeRolls(section) {
  const rolls = [];
  let sheet;
  for (const line of section.querySelectorAll(".covered details")) {
    if (line.dataset.sheet) sheet = { key: line.dataset.sheet, start: rolls.length, picks: [] };
    const faces = [...line.querySelectorAll("b")].map((cell) => cell.dataset.face);
    rolls.push({ sheet, index: rolls.length - sheet.start, faces });
  }
  section.querySelector(".covered").remove();
  return rolls;
}

function drawHistory() {
  const throws = histories.flatMap((history) => history()).sort((one, other) => other.time - one.time);
  document.getElementById("history").replaceChildren(...throws.map(({ item }) => item));
}

function setUp(section) {
  const part = (selector) => section.querySelector(selector);
  const buttons = [...section.querySelectorAll(".next, .letters button")];
  const name = part("h2").textContent.trim();
  const deckSize = Number(section.dataset.deck);
  const rolls = takeRolls(section);
  const sheets = [...new Set(rolls.map((roll) => roll.sheet))];
  const throwsKey = `throws ${sheets[0].key}`;
  let throws = [];

  const isGone = ({ sheet, index }) => index < sheet.picks.length;
  const beginsShuffle = ({ index }) => deckSize > 0 && index % deckSize === 0;
  const placesLeft = () => [...rolls.keys()].filter((place) => !isGone(rolls[place]));
  const nextRoll = () => placesLeft()[0] ?? rolls.length;
  const rollsOf = ({ start, end, passed = [] }) => rolls.slice(start, end).filter((_, step) => !passed.includes(start + step));

  // This comes before each change too, so that two tabs never give the same roll.
  function load() {
    for (const sheet of sheets) sheet.picks = recall(sheet.key, sheet.picks);
    throws = recall(throwsKey, throws).filter(({ end }) => end <= rolls.length);
  }

  function save() {
    for (const sheet of sheets) keep(sheet.key, sheet.picks);
    keep(throwsKey, throws);
  }

  // '1, 5, 2 = 8', or '1, 5, ?' if the rolls ran out, or '→ #30' for a skip.
  function textOf(thrown) {
    const { end, missing, isSkip } = thrown;
    if (isSkip && end === rolls.length) return words.empty;
    if (isSkip) return beginsShuffle(rolls[end]) ? words.shuffle : `→ #${end + 1}`;
    const faces = rollsOf(thrown).map(({ sheet, index, faces }) => faces[sheet.picks[index]]);
    const text = [...faces, ...Array(missing).fill("?")].join("isNumber" in section.dataset ? ", " : " | ");
    if (faces.length === 1 || missing || !("addsUp" in section.dataset)) return text;
    return `${text} = ${faces.reduce((sum, face) => sum + Number(face.replace("−", "-")), 0)}`;
  }

  function draw() {
    const next = nextRoll();
    const latest = throws.at(-1);
    const shown = [];
    if (latest && !latest.isSkip) {
      // The count makes a repeated roll look, and sound, like a new one.
      shown.push(textOf(latest), small(`#${latest.end}`));
      if (rollsOf(latest).some(beginsShuffle)) shown.push(small(words.shuffle));
    } else if (latest && next < rolls.length) {
      shown.push(small(textOf(latest)));
    }
    if (next === rolls.length) shown.push(small(words.empty));
    part(".roll").replaceChildren(...shown);
    part(".roll").classList.toggle("several", Boolean(latest) && rollsOf(latest).length + latest.missing > 1);
    part(".left").textContent = placesLeft().length;
    part("input").min = next + 1;
    part(".undo").hidden = !latest?.isSkip;
    for (const button of buttons) button.setAttribute("aria-disabled", next === rolls.length);
  }

  function change(act) {
    load();
    act(nextRoll());
    save();
    draw();
    drawHistory();
  }

  // A `cell` of null skips the rolls.
  function useUp(count, cell) {
    const places = placesLeft().slice(0, count);
    if (!places.length) return;
    const [start, end] = [places[0], places.at(-1) + 1];
    const passed = [...rolls.keys()].slice(start, end).filter((place) => isGone(rolls[place]));
    for (const place of places) rolls[place].sheet.picks.push(cell);
    throws.push({ start, end, passed, missing: count - places.length, time: Date.now(), isSkip: cell === null });
  }

  const skipTo = (end) => useUp(placesLeft().filter((place) => place < end).length, null);

  function shuffle(next) {
    const start = rolls.findIndex((roll, place) => place >= next && beginsShuffle(roll) && !isGone(roll));
    skipTo(start < 0 ? rolls.length : start);
  }

  // Skipped rolls were never seen, so they can come back.
  function undoSkip() {
    if (!throws.at(-1)?.isSkip) return;
    for (const { sheet } of rollsOf(throws.pop())) sheet.picks.pop();
    buttons[0].focus();
  }

  buttons.forEach((button, cell) =>
    button.addEventListener("click", (event) => {
      if (event.detail > 1) return; // the second half of a double click
      const howMany = part("select") || { value: 1 };
      change(() => useUp(Number(howMany.value), cell));
      howMany.value = 1;
    }),
  );
  part(".shuffle")?.addEventListener("click", () => change(shuffle));
  part(".undo").addEventListener("click", () => change(undoSkip));
  part("form").addEventListener("submit", (event) => {
    event.preventDefault();
    change(() => skipTo(part("input").value - 1));
    part("input").value = "";
  });
  addEventListener("storage", () => {
    load();
    draw();
    drawHistory();
  });

  const entry = (one) => ({ time: one.time, item: element("li", element("b", name), `: ${textOf(one)}`) });
  histories.push(() => throws.map(entry).reverse());
  change(() => {}); // This also finds out at once if the browser will forget.
}

document.body.classList.add("live");
document.querySelectorAll("section").forEach(setUp);
// A key that is held down would press its button again and again.
addEventListener("keydown", (event) => {
  if (event.repeat && event.target.matches("button")) event.preventDefault();
});
