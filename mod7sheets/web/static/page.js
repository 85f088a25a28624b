// What happens when the user types, clicks, or chooses or drops files. This script starts the page.
"use strict";

async function takeFiles(control, chosen) {
  const { form, name } = control;
  if (form.id === "open") {
    return runJob("open", form, { opened: await readFiles(chosen.filter(isOwnFile), "opened") });
  }
  if (!chosen.length) throw new Refusal(name, "That folder has no files of its own; drop the files themselves.");
  if (chosen.length > 1 && !control.multiple) throw new Refusal(name, "This box takes one file; drop just that.");
  const files = await readFiles(chosen, name);
  const checks = currentResult(form)?.answer.checks;
  unfold(control);
  // In a box for several files they add up. In any other, the new file takes the place of the old.
  const addsUp = control.multiple;
  // Two players may send back files of one name. In any other box, such a file is a newer version.
  const isSame = (old, file) => file.name === old.name && (name !== "returned" || file.content === old.content);
  const isReplaced = (old) => !addsUp || files.some((file) => isSame(old, file));
  state.files[fileKey(control)] = [...filesIn(control).filter((old) => !isReplaced(old)), ...files];
  if (name === "roster") await showSignUp(form, []);
  if (name === "returned") await checkReturned(form, checks || []);
}

// Python reads the sheet again with the choices whose names begin with one of `kept`.
async function showSignUp(form, kept) {
  // A column that was chosen by its number stays the same under another row of headings.
  const isKept = ([name, value]) => kept.some((start) => name.startsWith(start)) || (kept.includes("header_row") && name.startsWith("column:") && /^\d+$/.test(value));
  const values = Object.entries(valuesOf(form)).filter(isKept);
  const files = { roster: filesIn(form.elements.roster), pack: usesPack(form) ? [state.pack] : [] };
  const answer = await ask("sign_up", Object.fromEntries(values), files);
  const focused = document.activeElement.name;
  if (!kept.length) {
    delete state.signUps[form.id];
    drawFields(); // A new file keeps nothing that was chosen for the last.
  }
  state.signUps[form.id] = answer?.sign_up;
  drawFields();
  if (kept.length) form.elements[focused]?.focus();
  if (answer?.errors) throw new Refusal("roster", Object.values(answer.errors)[0]);
}

// Files go to the box that they were dropped on, or nowhere.
function onDrop({ target, dataTransfer }) {
  const control = target.closest(".drop")?.querySelector("input[type=file]");
  state.isDropRefused = !control;
  if (!control) return draw();
  const dropped = droppedFiles(dataTransfer);
  inTurn(control.form, async () => takeFiles(control, await dropped));
}

function savePack() {
  download(state.pack.name, state.pack.content);
  state.pack.isSaved = true;
  $("save").focus({ preventScroll: true });
}

function closePack() {
  const isBusy = Object.keys(state.busy).length > 0;
  if (isBusy || !mayReplacePack()) return;
  setPack(null);
  $("open").elements.opened.focus();
}

// What the buttons with `data-do` do. Each is given the button's data and its form.
const BUTTONS = {
  save: savePack,
  close: closePack,
  download: ({ index }, form) => downloadFrom(currentResult(form).answer, index),
  "roll-again": (_, form) => inTurn(form, () => runJob("table", form)),
  tick: ({ group }) => {
    for (const tick of $("members").querySelectorAll("input")) tick.checked ||= !group || tick.dataset.group === group;
  },
  untick: () => {
    for (const tick of $("members").querySelectorAll("input")) tick.checked = false;
  },
  "way-out": ({ name, value }, form) => {
    form.elements[name].value = value;
    form.elements[name].focus();
  },
  "use-likely": (_, form) => useLikelyAnswers(form),
  "stop-roll": ({ name }, form) => inTurn(form, () => runJob("stop_roll", form, {}, { roll: name })),
  "stop-waiting": () => backend.cancel(),
  "take-away": ({ key, id }, form) => {
    state.files[key] = state.files[key].filter((file) => file.id !== Number(id));
    if (key.endsWith(".roster")) delete state.signUps[form.id];
    form.elements[key.split(".")[1]].focus();
  },
};

function afterEdit() {
  state.isDropRefused = false;
  draw();
  keepForReload();
  planSoon();
}

function flipTable({ form, dataset }) {
  const keys = new Set(form.elements.flipped.value.split("\n"));
  if (!keys.delete(dataset.table)) keys.add(dataset.table);
  form.elements.flipped.value = [...keys].join("\n");
  afterEdit();
}

// The plain text of a web page's list has lost its numbers and its headings.
function onPaste(event) {
  const { target, clipboardData } = event;
  if (target.name !== "random_table") return;
  const markdown = markdownOf(clipboardData.getData("text/html"));
  const text = markdown || clipboardData.getData("text/plain");
  if (!markdown && !text.trim().includes("\n")) return;
  event.preventDefault();
  // Several lines that are pasted below all the rest are another table.
  const isBelow = target.value.slice(0, target.selectionStart).trim() && !target.value.slice(target.selectionEnd).trim();
  const gap = isBelow ? "\n\n***\n\n" : "";
  target.setRangeText(gap + text, target.selectionStart, target.selectionEnd, "end");
  afterEdit();
}

// One tab's tick speaks for all the tabs, and one column's menu for all those of its use.
function markAsSaid({ form, name }) {
  const start = name.match(/^tab:|^column:\w+:/)?.[0];
  for (const control of form.elements) {
    if (control.name === name || (start && control.name.startsWith(start))) delete control.dataset.unsaid;
  }
}

function useLikelyAnswers(form) {
  for (const select of form.querySelectorAll("[data-likely][data-unsaid]")) {
    select.value = select.dataset.likely;
    markAsSaid(select);
  }
  inTurn(form, () => showSignUp(form, ["means:", "tab:", "header_row", "column:"]));
}

function onChange({ target }) {
  if ("unsaid" in target.dataset) markAsSaid(target);
  if (target.type === "file") {
    const files = [...target.files];
    target.value = ""; // Otherwise it is no change to choose the same file again.
    if (files.length) inTurn(target.form, () => takeFiles(target, files));
  } else if (target.dataset.table) {
    flipTable(target);
  } else if (target.name.startsWith("tab:")) {
    target.checked ||= !target.closest(".tabs").querySelector(":checked"); // One must be read.
    inTurn(target.form, () => showSignUp(target.form, ["means:", "tab:", "column:"]));
  } else if (target.name === "header_row") {
    inTurn(target.form, () => showSignUp(target.form, ["means:", "tab:", "header_row"]));
  } else if (/^(column|means):/.test(target.name)) {
    inTurn(target.form, () => showSignUp(target.form, ["means:", "tab:", "header_row", "column:"]));
  }
}

function onClick(event) {
  const pressed = event.target.closest("button");
  if (pressed && event.detail > 1) return event.preventDefault(); // the second half of a double click
  if (!pressed?.dataset.do) return;
  BUTTONS[pressed.dataset.do](pressed.dataset, pressed.form);
  afterEdit();
}

function onDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
  if (event.type === "drop") onDrop(event);
}

function start() {
  $("cannot-run").hidden = true;
  restoreAfterReload();
  addEventListener("input", afterEdit);
  addEventListener("change", onChange);
  addEventListener("click", onClick);
  addEventListener("paste", onPaste);
  // In a tick box, Enter would press the form's button, and so deal sheets.
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.type === "checkbox") event.preventDefault();
  });
  addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter) submit(event.submitter.value, event.target);
  });
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, onDrag);
  addEventListener("beforeunload", (event) => hasUnsavedPack() && state.pack.people.length && event.preventDefault());
  // After Back or a reload, the browser fills the fields in again just before this.
  addEventListener("pageshow", () => setTimeout(afterEdit));
  draw();
}

if (backend.canRun !== false) start();
