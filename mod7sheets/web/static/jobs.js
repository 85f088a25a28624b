// Asking Python for jobs and previews, and putting its answers into `state`.
"use strict";

// A backend has ask(json), which promises json, and cancel(). The single file brings its own.
const backend = window.builtInBackend || {
  aborter: new AbortController(),
  async ask(body) {
    const reply = await fetch("/action", { method: "POST", body, signal: this.aborter.signal });
    return reply.text();
  },
  cancel() {
    this.aborter.abort();
    this.aborter = new AbortController();
  },
  failure: "The program has stopped answering. Save your pack, start the program again, and reload this page.",
};

const ROLLING = ["table", "add", "give", "regenerate"]; // the actions that may ask random.org
const SLOW_MS = 2500; // before the page offers not to wait for random.org
const TYPING_PAUSE_MS = 300;

// Gives null if the request was cancelled.
async function ask(action, values, files) {
  const pairs = (list) => list.map(({ name, content }) => [name, content]);
  const sent = Object.fromEntries(Object.entries(files).map(([field, list]) => [field, pairs(list)]));
  try {
    return JSON.parse(await backend.ask(JSON.stringify({ action, values, files: sent })));
  } catch (error) {
    return error.name === "AbortError" ? null : { errors: { "": backend.failure } };
  }
}

// Jobs run one after another, so that each starts from the pack that the last one left.
let lastJob = Promise.resolve();
function inTurn(form, job) {
  state.busy[form.id] ||= "working"; // Already, so that a second click does not queue it again.
  draw();
  lastJob = lastJob.then(async () => {
    state.busy[form.id] = "working";
    draw();
    try {
      await job();
    } catch (error) {
      if (!(error instanceof Refusal)) reportError(error);
      const errors = error.errors || { "": "That did not work; try again." };
      state.results[form.id] = { answer: { errors }, inputs: inputsOf(form) };
    }
    delete state.busy[form.id];
    draw();
    showOutcome(form);
    keepForReload();
    planSoon();
  });
}

function showOutcome(form) {
  if (!currentResult(form)) return;
  const wrong = controlsOf(form).find((control) => control.hasAttribute("aria-invalid"));
  if (wrong) {
    unfold(wrong); // The user may have folded it since the preview found the same error.
    return wrong.focus();
  }
  const outcome = form.querySelector(".outcome");
  outcome.scrollIntoView({ block: "nearest" });
  // The button that was pressed may have been part of the last outcome.
  if (document.activeElement === document.body) outcome.querySelector("button")?.focus();
}

function mayReplacePack() {
  if (!hasUnsavedPack()) return true;
  return confirm(`${state.pack.name} is not saved, and this would close it. Go on without saving it?`);
}

async function runJob(action, form, moreFiles = {}, moreValues = {}) {
  if (["table", "open", "regenerate"].includes(action) && !mayReplacePack()) return;
  const values = { ...valuesOf(form), opened_from: state.pack?.openedFrom || "", ...moreValues };
  const files = { ...filesOf(form), ...moreFiles };
  if (usesPack(form) && state.pack) files.pack = [state.pack];
  for (const roster of files.roster || []) await checkUnchanged(roster, "roster");

  // A result shows only while its inputs are current. A new pack and a cleared form are the job's
  // own doing, so they must not hide it. What the user has typed meanwhile does.
  const inputs = inputsOf(form);
  const answer = await askOrStopWaiting(action, form, values, files);
  const wasEdited = inputs !== inputsOf(form);
  const question = `Close ${state.pack?.name}, and open this PDF as your pack? To check it, use the box below.`;
  if (answer.opened_from && state.pack?.isSaved && !confirm(question)) return;
  if (answer.pack) takePack(action, answer);
  if (answer.pack && ["add", "people"].includes(form.id) && !wasEdited) clearForm(form);
  drawFields();
  state.results[form.id] = { action, answer, inputs: wasEdited ? inputs : inputsOf(form) };
  if (answer.downloads) downloadFrom(answer);
}

// Files are checked one at a time, so that the page can show how far it has come. Those that have
// a line in `shown` are not checked again.
async function checkReturned(form, shown) {
  const files = filesIn(form.elements.returned);
  if (!files.length) return runJob("check", form);
  const inputs = inputsOf(form);
  const checks = shown.filter((check) => files.some((file) => file.id === check.fileId));
  const unchecked = files.filter((file) => !checks.some((check) => check.fileId === file.id));
  for (const [index, file] of unchecked.entries()) {
    state.busy[form.id] = { progress: `Checking ${file.name}, ${index + 1} of ${unchecked.length}…`, checks };
    draw();
    await runJob("check", form, { returned: [file] });
    const { answer } = state.results[form.id];
    if (answer.errors) return;
    checks.push({ ...answer.checks[0], fileId: file.id });
  }
  state.results[form.id] = { action: "check", answer: { checks }, inputs };
}

// Each download in an answer is a label, a file name and the content.
function downloadFrom(answer, index = 0) {
  const [, name, content] = answer.downloads[index];
  download(name, content);
}

// If random.org is slow, the page offers to stop waiting. That cancels the request, which is then
// made again with this computer as the source.
async function askOrStopWaiting(action, form, values, files) {
  const mayWait = ROLLING.includes(action) && !values.seed && values.source !== "secrets";
  const offerToStop = () => {
    state.busy[form.id] = "waiting";
    draw();
  };
  const timer = mayWait && setTimeout(offerToStop, SLOW_MS);
  const answer = await ask(action, values, files);
  clearTimeout(timer);
  if (answer) return answer;
  state.busy[form.id] = "working";
  draw();
  return askOrStopWaiting(action, form, { ...values, source: "secrets" }, files);
}

function takePack(action, answer) {
  const isSamePack = ["add", "give", "remove", "stop_roll"].includes(action);
  const openedFrom = isSamePack ? state.pack.openedFrom : answer.opened_from || "";
  setPack({ ...answer.pack, openedFrom, isSaved: action === "open" });
}

function clearForm(form) {
  form.reset();
  if (form.elements.flipped) form.elements.flipped.value = "";
  for (const name of ["roster", "table_files"]) delete state.files[`${form.id}.${name}`];
  delete state.signUps[form.id];
}

function submit(action, form) {
  if (state.busy[form.id]) return;
  const result = currentResult(form);
  // A second click must not deal again. It gives the same sheets, until new ones are asked for.
  if (action === "table" && result?.answer.downloads) return downloadFrom(result.answer);
  inTurn(form, () => (action === "check" ? checkReturned(form, []) : runJob(action, form)));
}

// One preview is made at a time, so that a click never waits behind a row of them.
let planTimer;
let isPlanning = false;

function planSoon() {
  clearTimeout(planTimer);
  planTimer = setTimeout(() => Promise.all([$("table"), $("people")].map(listTables)).then(plan), TYPING_PAUSE_MS);
}

async function listTables(form) {
  const { random_table, table_files, flipped } = form.elements;
  const files = filesIn(table_files);
  const inputs = JSON.stringify([random_table.value, files.map((file) => file.id)]);
  if (state.notes[form.id]?.inputs === inputs) return;
  const notes = (state.notes[form.id] = { ...state.notes[form.id], inputs });
  const values = { random_table: random_table.value, flipped: flipped.value };
  const isEmpty = !random_table.value && !files.length;
  notes.tables = isEmpty ? [] : (await ask("tables", values, { table_files: files }))?.tables;
  drawFields();
}

async function plan() {
  if (isPlanning || currentPlan()) return;
  isPlanning = true;
  await backend.ready?.().catch(() => {});
  const inputs = inputsOf($("table"), false);
  const answer = await ask("plan", valuesOf($("table")), filesOf($("table")));
  isPlanning = false;
  if (answer) state.plan = { answer, inputs };
  draw();
  plan(); // The form may have changed meanwhile.
}
