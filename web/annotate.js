import { call, element, find, report, showProblem } from "./page.js";

/** @typedef {{key: string, text: string, labelled: number, total: number}} Task */

const name = find("#name", HTMLInputElement);
const language = find("#language", HTMLSelectElement);
const text = find("#generation", HTMLElement);
const undo = find("#undo", HTMLButtonElement);
/** @type {{tag: string, name: string, labels: string[]}[]} */
let languages = [];
/** @type {Task | undefined} */
let task;
/** @type {Task[]} */
const done = [];
let busy = false;

const labels = () => languages.find(({ tag }) => tag === language.value)?.labels ?? [];

/** @param {Task} next */
function show(next) {
  task = next;
  text.textContent = next.key ? next.text.trim() : "Nothing is left to label. Thank you.";
  text.lang = next.key ? language.value : "en";
  text.dir = text.lang === "ar" ? "rtl" : "ltr";
  text.dataset.key = next.key;
  find("#progress", HTMLElement).textContent = `${next.labelled} of ${next.total} labelled`;
  undo.disabled = done.length === 0;
}

const showNext = async () => show(await call("annotation/next", { annotator: name.value, lang: language.value }));

/**
 * One step at a time, so that a key pressed twice cannot label a text unseen.
 * @param {() => Promise<void>} step
 */
async function act(step) {
  if (busy) return;
  busy = true;
  showProblem("");
  await step().catch(report);
  busy = false;
}

/** @param {string} label */
function give(label) {
  act(async () => {
    if (!task?.key) return;
    await call("annotation/label", { annotator: name.value, key: task.key, label });
    done.push(task);
    await showNext();
  });
}

function takeBack() {
  act(async () => {
    const last = done.at(-1);
    if (!last) return;
    await call("annotation/label", { annotator: name.value, key: last.key, label: "" });
    done.pop();
    show(last);
  });
}

find("#start", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  act(async () => {
    await showNext();
    localStorage.setItem("annotator", name.value);
    const buttons = labels().map((label, index) => {
      const button = element("button", { class: label }, [element("kbd", {}, [`${index + 1}`]), label]);
      button.addEventListener("click", () => give(label));
      return button;
    });
    undo.before(...buttons);
    for (const part of document.querySelectorAll("aside [data-for]")) {
      const wanted = [language.value, labels().at(-1) ?? ""];
      part.toggleAttribute("hidden", !wanted.includes(part.getAttribute("data-for") ?? ""));
    }
    find("#start", HTMLElement).hidden = true;
    find("#work", HTMLElement).hidden = false;
    text.focus();
  });
});
undo.addEventListener("click", takeBack);
// Keys go by their place, since annotators type with Arabic, Bengali and French layouts.
addEventListener("keydown", (event) => {
  if (!task || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const label = labels()[Number(event.code.replace(/^Digit|^Numpad/, "")) - 1];
  if (label) give(label);
  if (event.code === "Backspace") takeBack();
});

name.value = localStorage.getItem("annotator") ?? "";
call("annotation/languages").then((reply) => {
  languages = reply.languages;
  for (const one of languages) language.add(new Option(one.name, one.tag));
}, report);
