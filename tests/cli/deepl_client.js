// Prints what DeepL's own Node client gets from the server at the given address.
import { Translator } from "deepl-node";

const translator = new Translator("any-key", { serverUrl: process.argv[2] });
const results = await translator.translateText(process.argv.slice(3), null, "ja", { formality: "less" });
const targets = await translator.getTargetLanguages();
console.log(JSON.stringify({ texts: results.map(({ text }) => text), targets }));
