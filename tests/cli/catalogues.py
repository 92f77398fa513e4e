"""One small Japanese file in each format: four polite strings, a label, and the string STRAY."""

import json

POLITE = [
    "保存しました。",
    "削除しました。",
    "接続できません。",
    "名前を入力してください。",
    "保存する",
]
STRAY = "更新に失敗した。"
FIXED = "更新に失敗しました。"
TEXTS = [*POLITE[:2], STRAY, *POLITE[2:]]
ENTRIES = {f"k{i}": text for i, text in enumerate(TEXTS)}


def each(template):
    return "".join(template.format(key=key, text=text) for key, text in ENTRIES.items())


def xcstrings():
    def unit(text):
        return {"localizations": {"ja": {"stringUnit": {"state": "translated", "value": text}}}}

    strings = {key: unit(text) for key, text in ENTRIES.items()}
    return json.dumps({"sourceLanguage": "en", "strings": strings}, ensure_ascii=False, indent=2)


FILES = {
    "app.po": 'msgid ""\nmsgstr "Language: ja\\nContent-Type: text/plain; charset=UTF-8\\n"\n'
    + each('\n# note\nmsgid "{key}"\nmsgstr ""\n"{text}"\n'),
    "app.xliff": '<xliff version="1.2"><file target-language="ja"><body>\n'
    + each('<trans-unit id="{key}"><source>a</source><target>{text}</target></trans-unit>\n')
    + "</body></file></xliff>\n",
    "app.xlf": '<xliff version="2.0" srcLang="en" trgLang="ja"><file>\n'
    + each('<unit id="{key}"><segment><source>a</source><target>{text}</target></segment></unit>\n')
    + "</file></xliff>\n",
    "values-ja/strings.xml": "<resources>\n"
    + each('  <string name="{key}"><![CDATA[{text}]]></string>\n')
    + "</resources>\n",
    "ja.json": json.dumps(ENTRIES, ensure_ascii=False, indent=1),
    "app.arb": json.dumps(
        {"@@locale": "ja", **ENTRIES, "@k0": {"description": "説明だ。"}},
        ensure_ascii=False,
        indent=1,
    ),
    "App.xcstrings": xcstrings(),
    "app.yml": "ja:\n" + each("  {key}: >-  # 注記だ。\n    {text}\n"),
    "ja.lproj/Main.strings": each('/* 注記だ。 */\n"{key}" = "{text}";\n'),
    "messages_ja.properties": each("# 注記だ。\n{key} = \\\n  {text}\n"),
    "app.csv": "key,en,ja\n" + each('{key},"a, b",{text}\n'),
    "app.tsv": "Strings\n\nID\tEnglish\tJapanese\n" + each("{key}\ta\t{text}\n"),
    "guide.md": "---\ntitle: 題だ。\n---\n# 使う\n\n```\n例だ。\n```\n\n> 引用だ。\n"
    + each("\n**{text}**\n"),
    "notes.txt": each("{text}\n"),
}
