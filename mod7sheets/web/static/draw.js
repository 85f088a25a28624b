// Drawing the page from `state`. A button that is drawn here says what it does in `data-do`, and
// page.js does it.
"use strict";

const CHECK_LOOKS = { ok: "", changed: "fault", unchecked: "plain" };

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const paragraphs = (lines = []) => lines.map((line) => element("p", {}, line));
const notice = (look, ...children) => element("div", { className: `notice ${look}` }, ...children);
const warnings = (lines = []) => lines.map((line) => notice("warning", line));

function button(text, data) {
  const node = element("button", { type: "button", className: "quiet" }, text);
  Object.assign(node.dataset, data);
  return node;
}

function peopleList(names = []) {
  const items = names.map((name) => element("li", {}, name));
  return items.length ? [element("ul", { className: "people", tabIndex: 0, ariaLabel: "People" }, ...items)] : [];
}

// Leaves alone what has not changed, so that it keeps its focus and is not announced again.
const drawnHtml = new WeakMap();
function fill(parent, children) {
  const fresh = element("div", {}, ...children);
  if (drawnHtml.get(parent) === fresh.innerHTML) return;
  drawnHtml.set(parent, fresh.innerHTML);
  parent.replaceChildren(...fresh.childNodes);
}

// `choices` are pairs of a value and its text. What was chosen stays so, if it is still there.
function fillSelect(select, choices) {
  const chosen = select.value;
  fill(select, choices.map(([value, text]) => new Option(text, value)));
  select.value = choices.some(([value]) => value === chosen) ? chosen : choices[0][0];
}

// The fields come first, since whether a result is current depends on them.
function draw() {
  drawFields();
  drawErrors();
  drawPlan();
  forms.forEach(drawOutcome);
}

function drawFields() {
  $("own-dice").hidden = $("table").elements.game.value !== "";
  for (const label of document.querySelectorAll(".no-strips")) label.hidden = $("table").elements.strips.checked;
  $("stray").hidden = !state.isDropRefused;
  drawPack();
  for (const list of document.querySelectorAll(".chosen")) drawChosenFiles(list);
  for (const box of document.querySelectorAll(".sign-up")) drawSignUp(box);
  for (const list of document.querySelectorAll(".tables")) drawTables(list);
}

function drawPack() {
  const { pack } = state;
  $("pack").hidden = $("jobs").hidden = !pack;
  $("check-against").textContent = pack
    ? `Each is compared with ${pack.name}. You can drop them in this box.`
    : "Open your own pack first, so that there is something to compare them with.";
  if (!pack) return;
  const saving = pack.isSaved
    ? element("p", {}, "Nothing has changed since you opened or saved it.")
    : notice("warning", "Not saved yet. Save it, to add people, reprint or check sheets another day.");
  const name = element("p", {}, element("strong", {}, pack.name));
  fill($("pack-about"), [name, ...paragraphs(pack.lines), saving]);

  drawMembers(pack.people);
  drawExtras(pack.extras);
  const { job, only_dice } = $("people").elements;
  for (const part of document.querySelectorAll("[data-jobs]")) {
    part.hidden = !part.dataset.jobs.split(" ").includes(job.value);
  }
  const { action, button: text } = job.selectedOptions[0].dataset;
  if ($("do-job").textContent !== text) $("do-job").textContent = text;
  $("do-job").value = action;
  fillSelect(only_dice, [["", "All of theirs"], ...pack.dice]);
  const groups = new Set(pack.people.map(([, group]) => group).filter(Boolean));
  fill($("groups"), [...groups].map((group) => new Option(group)));

  const { source, seed } = $("table").elements;
  const chosen = seed.value ? "The seed that you have typed" : source.selectedOptions[0].text;
  for (const line of document.querySelectorAll(".source")) {
    line.textContent = `Source of the rolls: ${chosen}. It is set at the top, under “Where the numbers come from”.`;
  }
}

function drawMembers(people) {
  const row = ([name, group, ...details], index) => {
    const tick = element("input", { type: "checkbox", name: `who-${index}` });
    tick.dataset.group = group;
    const label = element("label", { className: "tick" }, tick, element("bdi", {}, name));
    const table = group && button(group, { do: "tick", group });
    if (table) table.ariaLabel = `Tick everyone at ${group}`;
    return element("tr", {}, element("th", { scope: "row" }, label), ...[table, ...details].map((cell) => element("td", {}, cell)));
  };
  const headings = ["Name", "Table", "Role", "Game", "Layout", "Tables and extra dice"].map((text) => element("th", { scope: "col" }, text));
  const table = element("table", {}, element("tr", { className: "headings" }, ...headings), ...people.map(row));
  fill($("members"), people.length ? [table] : paragraphs(["Nobody in it has a name."]));
}

function drawExtras(names) {
  const line = (name) => {
    const remove = button("Take away from everyone", { do: "stop-roll", name });
    remove.ariaLabel = `Take ${name} away from everyone`;
    return element("p", {}, element("bdi", {}, name), remove);
  };
  fill($("extras"), names.length ? [element("h3", {}, "Random tables and extra dice"), ...names.map(line)] : []);
}

function drawChosenFiles(list) {
  const control = list.closest("form").elements[list.dataset.for];
  const line = ({ id, name }) => {
    const remove = button("Take away", { do: "take-away", key: fileKey(control), id });
    remove.ariaLabel = `Take away ${name}`;
    return element("p", {}, name, remove);
  };
  fill(list, filesIn(control).map(line));
}

// What the user has not chosen is marked as unsaid, and is not sent.
function menu({ name, label, options, value, is_said, likely }) {
  const select = element("select", { name }, ...options.map(([own, text]) => new Option(text, own, own === value, own === value)));
  if (value === null) {
    const hint = options.find(([own]) => own === likely)?.[1];
    select.prepend(Object.assign(new Option(hint ? `Probably: ${hint}. Choose.` : "Choose", "?", true, true), { disabled: true }));
    if (hint) select.dataset.likely = likely;
  }
  if (!is_said) select.dataset.unsaid = "";
  return element("label", {}, label, select);
}

function drawSignUp(box) {
  const signUp = state.signUps[box.closest("form").id];
  box.hidden = !signUp;
  const { rows = [], columns = [], cells = [], tabs = [] } = signUp || {};
  const tableRow = ([number, texts]) =>
    element(
      "tr",
      { className: String(number) === columns[0].value ? "headings" : "" },
      element("th", { scope: "row" }, number),
      ...texts.map((text) => element("td", {}, text)),
    );
  const tick = ([value, defaultChecked], index) => {
    const input = element("input", { type: "checkbox", name: `tab:${index}`, value, defaultChecked });
    if (!signUp.are_tabs_said) input.dataset.unsaid = "";
    return element("label", { className: "tick" }, input, `Read the tab “${value}”`);
  };
  const about = element("p", { className: "about" }, "These answers were not understood. Say what each means.");
  const hasLikely = [...columns, ...cells].some(({ value, likely }) => value === null && likely !== null);
  const useLikely = hasLikely ? [button("Use the probable answers", { do: "use-likely" })] : [];
  fill(box.querySelector(".rows"), [element("table", {}, ...rows.map(tableRow))]);
  fill(box.querySelector(".columns"), columns.map(menu));
  fill(box.querySelector(".cells"), [...(cells.length ? [about, ...cells.map(menu)] : []), ...useLikely]);
  fill(box.querySelector(".tabs"), tabs.map(tick));
}

// The ticks have no names. The field `flipped` lists those that the user has changed.
function drawTables(list) {
  const entry = ({ key, is_ticked, about, odds }) => {
    const tick = element("input", { type: "checkbox", defaultChecked: is_ticked });
    tick.dataset.table = key;
    const label = element("label", { className: "tick" }, tick, about);
    return odds ? [label, element("pre", { tabIndex: 0 }, odds)] : [label];
  };
  fill(list, (state.notes[list.closest("form").id]?.tables || []).flatMap(entry));
}

const currentPlan = () => (state.plan?.inputs === inputsOf($("table"), false) ? state.plan.answer : null);
const controlNamed = (form, name) => controlsOf(form).find((control) => control.name === name);

function errorsWithNoField(form, answer) {
  return Object.entries(answer.errors || {}).flatMap(([name, text]) => (controlNamed(form, name) ? [] : [text]));
}

function drawErrors() {
  const answers = [[$("table"), currentPlan()], ...forms.map((form) => [form, currentResult(form)?.answer])];
  const messages = new Map();
  for (const [form, answer] of answers) {
    for (const [name, text] of Object.entries(answer?.errors || {})) {
      messages.set(controlNamed(form, name), [text, answer.ways_out?.[name]]);
    }
  }
  for (const control of forms.flatMap((form) => [...form.elements]).filter((one) => one.name)) {
    drawError(control, ...(messages.get(control) || []));
  }
}

function wayOutButton(form, [name, value]) {
  const choice = [...(form.elements[name].options || [])].find((option) => option.value === value);
  return button(`Use ${choice?.text || value}`, { do: "way-out", name, value });
}

function drawError(control, text, waysOut = []) {
  const id = `${control.form.id}-${control.name}-error`;
  if ($(id)?.dataset.about === JSON.stringify([text, waysOut])) return;
  $(id)?.remove();
  control.removeAttribute("aria-invalid");
  control.removeAttribute("aria-describedby");
  if (!text) return;
  const buttons = waysOut.filter(([name]) => control.form.elements[name]).map((way) => wayOutButton(control.form, way));
  const error = element("p", { className: "error", id }, text, ...(buttons.length ? ["\n", ...buttons] : []));
  error.dataset.about = JSON.stringify([text, waysOut]);
  control.closest("label").after(error);
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", id);
  unfold(control);
}

function unfold(control) {
  if (control.closest("details")) control.closest("details").open = true;
}

// While a newer plan is on its way, the old one fades. To empty it would make the button jump.
function drawPlan() {
  const answer = state.plan?.answer;
  if (!answer) return;
  const doubts = [...errorsWithNoField($("table"), answer), ...(answer.warnings || [])];
  fill($("plan"), [...peopleList(answer.people), ...paragraphs(answer.lines), ...warnings(doubts)]);
  const isCurrent = Boolean(currentPlan());
  $("plan").classList.toggle("stale", !isCurrent);
  $("preview").classList.toggle("stale", !isCurrent || !answer.preview);
  $("caption").textContent = answer.preview
    ? "A preview. Your sheets get other numbers."
    : "The preview will follow when the form is complete.";
  if (!answer.preview) return;
  const src = `data:image/png;base64,${answer.preview}`;
  if ($("preview").src !== src) Object.assign($("preview"), { src, hidden: false });
  $("usual-paper").textContent = `The usual (${answer.paper})`;
}

function drawOutcome(form) {
  const busy = state.busy[form.id];
  const result = currentResult(form);
  form.classList.toggle("busy", Boolean(busy));
  let children = [];
  if (busy === "waiting") {
    const waiting = element("p", {}, "Working, and waiting for random.org…");
    children = [notice("plain", waiting, button("Use this computer now", { do: "stop-waiting" }))];
  } else if (busy?.checks) {
    children = [...busy.checks.map(checkNotice), notice("plain", busy.progress)];
  } else if (busy) {
    children = [notice("plain", "Working…")];
  } else if (result) {
    children = resultNotices(form, result);
  }
  fill(form.querySelector(".outcome"), children);
}

function resultNotices(form, { action, answer }) {
  if (answer.errors) {
    const others = errorsWithNoField(form, answer);
    return warnings(others.length ? others : ["Nothing was done. See the message beside the marked field."]);
  }
  const parts = paragraphs(answer.lines);
  (answer.downloads || []).forEach(([label, name], index) => {
    parts.push(element("p", {}, button(label, { do: "download", index }), name));
  });
  if (answer.pack && action !== "open" && !state.pack.isSaved) parts.push(button("Save the pack", { do: "save" }));
  if (action === "table" && !form.elements.seed.value) parts.push(button("Roll these again", { do: "roll-again" }));
  const main = parts.length ? [notice(action === "open" ? "plain" : "", ...parts)] : [];
  return [...main, ...(answer.checks || []).map(checkNotice), ...warnings(answer.warnings)];
}

function checkNotice({ name, status, line, details, pictures }) {
  const summary = element("summary", {}, "Details");
  const more = element("details", { open: status === "changed" }, summary, ...paragraphs(details));
  const words = element("div", {}, element("p", {}, `${name}: ${line}`), ...(details.length ? [more] : []));
  return notice(`check ${CHECK_LOOKS[status]}`, words, ...pictures.map(pagePicture));
}

// It is small until it is opened.
function pagePicture([caption, png]) {
  const picture = element("img", { src: `data:image/png;base64,${png}`, alt: caption });
  return element("details", { className: "picture" }, element("summary", {}, picture), caption);
}
