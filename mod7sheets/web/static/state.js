// All that the page knows, apart from what is typed in its fields. Events change this, and then
// draw.js draws the page from it. Every rule and limit is in Python.
"use strict";

const state = {
  // The open pack as Python described it, with `isSaved` and `openedFrom`.
  pack: null,
  // Goes up with each change of the pack.
  packVersion: 0,
  // By form and field, as in "table.roster": a list of { id, name, content, file }.
  files: {},
  // By form: the first rows of its sign-up sheet, and the menus for how it is read.
  signUps: {},
  // By form: the random tables in its box and its files, as { tables, inputs }.
  notes: {},
  // By form: the last job, as { action, answer, inputs }. It shows only while `inputs` are current.
  results: {},
  // The same, for the preview of the table.
  plan: null,
  // By form: "working", or "waiting" for random.org, or { progress, checks } while files are checked.
  busy: {},
  // Whether the last thing that the user did was to drop files outside every box.
  isDropRefused: false,
};

const $ = (id) => document.getElementById(id);
const forms = [...document.forms];

// The fields of the table's form that other jobs use too.
const SHARED_FIELDS = {
  open: ["font"],
  add: ["source", "seed", "font"],
  people: ["source", "seed", "font"],
  renew: ["source", "seed", "font"],
  card: ["paper", "own_paper"],
};

const usesPack = (form) => $("jobs").contains(form) || form.id === "check";
const fileKey = (control) => `${control.form.id}.${control.name}`;
const filesIn = (control) => state.files[fileKey(control)] || [];

// The fields that a form's job takes. A hidden one has no say.
function controlsOf(form) {
  const shared = (SHARED_FIELDS[form.id] || []).map((name) => $("table").elements[name]);
  return [...form.elements, ...shared].filter((control) => control.name && !control.closest("[hidden]"));
}

function valuesOf(form) {
  const isSent = (control) => !("unsaid" in control.dataset) && control.type !== "file" && (control.type !== "checkbox" || control.checked);
  return Object.fromEntries(controlsOf(form).filter(isSent).map((control) => [control.name, control.value]));
}

function filesOf(form) {
  const inputs = controlsOf(form).filter((control) => control.type === "file");
  return Object.fromEntries(inputs.map((input) => [input.name, filesIn(input)]));
}

// All that a job's result rests on, as text that can be compared.
function inputsOf(form, withPack = form.id !== "card") {
  const fileIds = Object.values(filesOf(form)).map((files) => files.map((file) => file.id));
  return JSON.stringify([valuesOf(form), fileIds, withPack && state.packVersion]);
}

function currentResult(form) {
  const result = state.results[form.id];
  return result?.inputs === inputsOf(form) ? result : null;
}

function setPack(pack) {
  state.pack = pack;
  state.packVersion++;
  for (const tick of $("members").querySelectorAll("input")) tick.checked = false;
}

const hasUnsavedPack = () => Boolean(state.pack && !state.pack.isSaved);
