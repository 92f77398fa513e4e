import { call, element, find, report, send, showProblem } from "./page.js";

/**
 * @typedef {{start: number, end: number}} Span
 * @typedef {{tag: string, name: string, levels: string[], translates: boolean}} Language
 * @typedef {{label: string, mixed?: boolean, score?: number, sentences?: (Span & {label: string})[],
 *   evidence?: (Span & {label: string, reason: string})[]}} Detection
 * @typedef {{line: number, key: string, text: string, locale: string, words: string[],
 *   found: string, expected: string, suggestion: string | null}} Finding
 */

const input = find("#text", HTMLTextAreaElement);
const language = find("#language", HTMLSelectElement);
const scale = find("#scale", HTMLSelectElement);
const output = find("#output", HTMLElement);
const picker = find("#file", HTMLInputElement);
const expected = find("#expect", HTMLSelectElement);
/** @type {Record<string, string>} */
const texts = {
  detect: "資料を拝見しました。明日また連絡するね。\nお問い合わせ",
  rewrite: "田中先生は明日来る。私は駅で先生を待つ。",
  translate: "I will call you tomorrow. Please wait here.",
};
/** @type {Language[]} */
let languages = [];
/** @type {File | undefined} */
let catalogue;
let job = "detect";
let turn = 0;

/** @param {string} label */
const badge = (label, text = label) => element("span", { class: `badge ${label}` }, [text]);

/**
 * The text from `within`, with `wrap` of each span in its place. Spans count code points.
 * @template {Span} T
 * @param {string[]} points
 * @param {Span} within
 * @param {T[]} spans
 * @param {(span: T, text: string) => Node[]} wrap
 */
function marked(points, within, spans, wrap) {
  const nodes = [];
  let at = within.start;
  for (const span of spans.filter(({ end }) => end <= within.end)) {
    if (span.start < at) continue;
    const text = points.slice(span.start, span.end).join("");
    nodes.push(points.slice(at, span.start).join(""), ...wrap(span, text));
    at = span.end;
  }
  return [...nodes, points.slice(at, within.end).join("")];
}

/**
 * @param {Node[]} heading
 * @param {string} tag
 * @param {(Node | string)[]} content
 * @param {string[]} notes
 */
function row(heading, tag, content, notes = []) {
  const text = element("p", { lang: tag, dir: tag === "ar" ? "rtl" : "auto" }, content);
  const remarks = [...new Set(notes)].map((note) => element("small", {}, [note]));
  return element("li", {}, [element("div", {}, heading), element("div", {}, [text, ...remarks])]);
}

/** @param {string} line */
function sentencesOf(line) {
  const segments = new Intl.Segmenter(language.value || "en", { granularity: "sentence" }).segment(line);
  return Array.from(segments, ({ segment }) => segment);
}

async function detect() {
  const lines = input.value.split("\n").filter((line) => line.trim());
  const fields = { text: lines, lang: language.value || null, scale: scale.value || null };
  let reply = await call("v1/detect", fields);
  // The server splits only Japanese into sentences, and style is judged for a whole line.
  if (reply.scale === "address" && reply.language !== "ja") {
    fields.text = lines.flatMap(sentencesOf);
    reply = await call("v1/detect", { ...fields, lang: reply.language });
  }
  return /** @type {Detection[]} */ (reply.results).flatMap((result, index) => {
    const points = Array.from(fields.text[index]);
    const whole = { start: 0, end: points.length, label: result.label };
    return (result.sentences?.length ? result.sentences : [whole]).map((sentence) => {
      const content = marked(points, sentence, result.evidence ?? [], (span, text) => [
        element("mark", { class: span.label, title: span.reason }, [text]),
      ]);
      const notes = result.score === undefined ? [] : [`Formality ${result.score.toFixed(2)}`];
      if (result.mixed) notes.push("Its line mixes levels.");
      return row([badge(sentence.label)], reply.language, content, notes);
    });
  });
}

function rewrite() {
  const points = Array.from(input.value);
  return Promise.all(
    ["informal", "polite", "formal"].map(async (to) => {
      /** @type {{edits: (Span & {replacement: string})[], notes: {reason: string}[]}} */
      const { edits, notes } = (await call("v1/rewrite", { text: points.join(""), to })).results[0];
      const content = marked(points, { start: 0, end: points.length }, edits, (edit, text) => [
        element("del", {}, [text]),
        element("ins", { class: to }, [edit.replacement]),
      ]);
      return row([badge(to)], "ja", content, notes.map(({ reason }) => reason));
    }),
  );
}

function translate() {
  const target = languages.find(({ translates }) => translates);
  return Promise.all(
    (target?.levels ?? ["neutral"]).map(async (formality) => {
      const [result] = (await call("v1/translate", { text: input.value, formality })).results;
      const notes = result.met ? [] : [`It came out ${result.label}.`];
      if (result.doubts.length) notes.push(`Doubtful: ${result.doubts.join(", ")}.`);
      return row([badge(formality)], target?.tag ?? "", [result.text], notes);
    }),
  );
}

/**
 * @param {File} file
 * @param {string} route
 */
function upload(file, route) {
  const query = new URLSearchParams({ name: file.name, expect: expected.value });
  if (language.value) query.set("lang", language.value);
  return send(`${route}?${query}`, file);
}

/** @param {File} file */
async function download(file) {
  const href = URL.createObjectURL(await (await upload(file, "v1/fix")).blob());
  element("a", { href, download: file.name }).click();
}

/** @param {Finding} finding */
function findingRow({ line, key, text, locale, words, found, expected: due, suggestion }) {
  const notes = [`Line ${line}${key ? `, ${key}` : ""}: ${words.join(", ")} should be ${due}.`];
  if (suggestion) notes.push(`Write: ${suggestion}`);
  return row([badge(found)], locale, [text], notes);
}

async function check() {
  const file = catalogue;
  if (!file) return [];
  /** @type {{findings: Finding[], notices: string[], strings: number}} */
  const { findings, notices, strings } = await (await upload(file, "v1/check")).json();
  const summary = `${file.name}: ${findings.length} of ${strings} texts are in the wrong register.`;
  const heading = row([], "en", [summary], notices);
  if (findings.some(({ suggestion }) => suggestion)) {
    const button = element("button", { id: "download" }, ["Download the fixed file"]);
    button.addEventListener("click", () => download(file).catch(report));
    heading.lastElementChild?.append(button);
  }
  return [heading, ...findings.map(findingRow)];
}

/** @type {Record<string, () => Promise<Node[]>>} */
const jobs = { detect, rewrite, translate, check };

async function refresh() {
  const mine = ++turn;
  const outcome = await jobs[job]().catch((/** @type {Error} */ error) => error);
  if (mine !== turn) return;
  showProblem(outcome instanceof Error ? outcome.message : "");
  output.replaceChildren(element("ul", {}, outcome instanceof Error ? [] : outcome));
  output.dataset.job = job;
}

function showJob() {
  job = Object.hasOwn(jobs, location.hash.slice(1)) ? location.hash.slice(1) : "detect";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${job}` ? "page" : null;
  }
  for (const part of document.querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-for")?.includes(job));
  }
  input.value = texts[job] ?? "";
  input.lang = job === "translate" ? "en" : "ja";
  refresh();
}

/** @param {File | undefined} file */
function choose(file) {
  catalogue = file;
  location.hash = "check";
  refresh();
}

let timer = 0;
input.addEventListener("input", () => {
  texts[job] = input.value;
  clearTimeout(timer);
  timer = setTimeout(refresh, 150);
});
for (const select of [language, scale, expected]) select.addEventListener("change", refresh);
picker.addEventListener("change", () => choose(picker.files?.[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  choose(event.dataTransfer.files[0]);
});
addEventListener("hashchange", showJob);

call("v1/languages").then((reply) => {
  languages = reply.languages;
  for (const { name, tag } of languages) language.add(new Option(name, tag));
  showJob();
}, report);
