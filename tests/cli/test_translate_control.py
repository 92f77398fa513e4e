import itertools
import json
import re

import pytest
from cli import error, lines, records, run, write
from mock_server import llm
from toy_corpus import TINY, pairs

FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


def answering(*replies):
    """A model that gives these replies in turn, and then the last one again and again."""
    script = itertools.chain(replies, itertools.repeat(replies[-1]))
    return llm(lambda request: next(script))


def through(url, text, *options, **more):
    return records("translate", "--endpoint", url, *options, stdin=[text], **more)[0]


@pytest.mark.parametrize(
    ("level", "text", "how"),
    [
        ("informal", "明日駅に行く。", "rewrite"),
        ("polite", "明日駅に行きます。", "tag"),
        ("formal", "明日駅に参ります。", "rewrite"),
    ],
)
def test_japanese_is_repaired(level, text, how):
    with answering("<think>easy</think>明日駅に行きます。") as url:
        found = through(url, "I will go to the station tomorrow.", "--formality", level)
    assert (found["text"], found["how"], found["met"]) == (text, how, True)


def test_a_language_model_keeps_its_own_formal_wording():
    with answering("明日、駅までお迎えに伺います。") as url:
        found = through(url, "I will pick you up at the station.", "--formality", "formal")
    assert (found["text"], found["how"]) == ("明日、駅までお迎えに伺います。", "tag")


def test_a_miss_is_counted_and_fails_a_strict_run():
    with answering("雨が降ります。") as url:
        command = ["translate", "--endpoint", url, "--formality"]
        assert "1 of 1 translations missed" in run(*command, "formal", stdin="It rains.").stderr
        run(*command, "formal", "--strict", stdin="It rains.", status=1)
        bare = through(url, "It rains.", "--formality", "informal", "--control", "tag")
        assert (bare["met"], bare["label"]) == (False, "polite")
        assert lines(*command, "all", stdin=["It rains."])[0].split("\t")[:2] == [
            "雨が降る。",
            "雨が降ります。",
        ]


def test_a_language_model_is_asked_again():
    with answering("Können Sie mir helfen?", "Kannst du mir helfen?") as url:
        found = through(url, "Can you help me?", "--lang", "de", "--formality", "informal")
    assert (found["text"], found["how"], found["met"]) == ("Kannst du mir helfen?", "search", True)


@pytest.mark.parametrize(
    ("source", "reply", "doubt"),
    [
        ("Hello, {name}.", "こんにちは。", "placeholder"),
        ("Move %s to %d.", "YにXを移す。", "placeholder"),
        ("I have 25 books.", "本を52冊持っている。", "number"),
        ("It takes 2.5 hours.", "２５時間かかる。", "number"),
        ("It is about 3.141.", "約3141だ。", "number"),
        ("It rose 0.5%.", "５０％上がった。", "number"),
        ("Deleted the files.", "ファイルをファイルした。", "repetition"),
        ("This is not good.", "これはCCが良い。", "unknown"),
        ("Привет, мир", "", "unknown"),
        ("Open the &file.", "Xを開く。", "placeholder"),
        ("Add {count} files.", "ファイルを470個追加する。", "placeholder"),
        ("No. # has {n, plural, one {a cat} other {cats}}.", "猫がいる。", "placeholder"),
        ("He came 25th.", "52番目だった。", "number"),
        ("He likes cats.", "彼は猫が猫が猫が猫が猫が好きだ。", "repetition"),
        ("He likes cats and dogs, but he has never had a pet of his own.", "猫。", "length"),
        ("He likes cats.", "He likes cats.", "unknown"),
        ("You have {n, plural, one {# cat} other {# cats}}.", "猫がいる。", "placeholder"),
    ],
)
def test_doubts(source, reply, doubt):
    with answering(reply) as url:
        assert doubt in through(url, source)["doubts"]
        assert "doubtful" in run("translate", "--endpoint", url, stdin=source).stderr


@pytest.mark.parametrize(
    ("source", "due"),
    [
        ("see {a} and %1$s at https://x.y/z?q=1.", "語 {a} 語 %1$s 語 https://x.y/z?q=1."),
        ("press <b>save <i>all</i></b> now.", "語 <b>語 <i>語</i></b> 語."),
        ("- read [the guide](a.md) or `x.y`.", "- 語 [語 語](a.md) 語 `x.y`."),
        ("<h1>title</h1><p>one.</p><br>two", "<h1>語</h1><p>語.</p><br>語"),
        ("mail a@b.org or open file_1.txt", "語 a@b.org 語 語 file_1.txt"),
        ("{n, plural, one {# cat} other {# cats}}", "{n, plural, one {# 語} other {# 語}}"),
        ("X is {0}, {1}, {2}, {3}, {4} or {5}", "X 語 {0},{1}, {2},{3}, {4} 語 {5}"),
        ("{only}", "{only}"),
        ("use --force, Ctrl+S, run() or /etc/hosts.", "語 --force, Ctrl+S, run() 語 /etc/hosts."),
        ("ask @bob in #help for F5.", "語 @bob 語 #help 語 F5."),
        ("hi \\(name), $USER$ and :name.", "語 \\(name), $USER$ 語 :name."),
        ("it is -5, 30 cm and 2.5 million.", "語 語 -5, 30 cm 語 250万."),
        ('delete "%s"?', "語 「%s」?"),
        ("- [x] buy _fresh_ milk", "- [x] 語 _語_ 語"),
        ("| name | error: %s", "| 語 | 語: %s"),
        (
            "see {n, plural, one {# cat} other {# cats}}.",
            "{n, plural, one {語 # 語.} other {語 # 語.}}",
        ),
        ("47 of {count} files in %d days", "47 語 {count} 語 語 %d 語"),
        ('"is it?" "it is. go."', "「語 語?」「語 語.語.」"),
    ],
)
def test_syntax_comes_through(source, due):
    def word_by_word(request):
        sentence = request.json["messages"][-1]["content"]
        assert not set(sentence) & set("<>{}%`@[]#")
        return re.sub("[a-z]+", "語", sentence)

    with llm(word_by_word) as url:
        assert through(url, source)["text"].replace(" ", "") == due.replace(" ", "")


def test_a_count_reaches_the_model_as_a_number():
    def counting(request):
        sentence = request.json["messages"][-1]["content"]
        number = re.fullmatch(r"X sent (\d+) files\.", sentence)[1]
        return f"Xが{number.translate(FULL_WIDTH)}つのファイルを送った。"

    with llm(counting) as url:
        found = through(url, "{name} sent {count} files.")
    assert (found["text"], found["doubts"]) == ("{name}が{count}個のファイルを送った。", [])


@pytest.mark.parametrize(
    ("source", "reply", "lang"),
    [
        ("It is 1,234.5 or 2.5.", "Es ist 1.234,5 oder 2,5.", "de"),
        ("I paid 35,000 yen.", "３．５万円払った。", "ja"),
        ("It took 2.5 hours at 7:00.", "７時に２．５時間かかった。", "ja"),
    ],
)
def test_a_number_may_be_spelled_otherwise(source, reply, lang):
    with answering(reply) as url:
        found = through(url, source, "--lang", lang)
    assert (found["text"], found["doubts"]) == (reply, [])


def test_a_branch_meets_the_level_and_a_bare_placeholder_any():
    with answering("彼は猫を飼っている。") as url:
        source = "{n, plural, one {He has a cat} other {He has many cats}}"
        assert through(url, source, "--formality", "polite")["text"].count("飼っています}") == 2
        assert through(url, "%s: %s", "--formality", "formal")["met"]


def test_no_word_of_a_very_long_sentence_is_lost():
    source = ", but it ".join(f"was part {i} of the story" for i in range(500))
    asked = []

    def echo(request):
        asked.append(request.json["messages"][-1]["content"])
        return asked[-1]

    with llm(echo) as url:
        assert through(url, source, "--lang", "de")["text"] == source
    assert len(asked) > 8


@pytest.fixture(scope="module")
def german_model(tmp_path_factory):
    """Without tags, and with a liking for Sie."""
    things = {"the book": "das Buch", "the map": "die Karte", "the photo": "das Foto"}
    rows = [
        f"Can you {verb} {thing}?\t{opening} {things[thing]} {german}?"
        for verb, german in (("see", "sehen"), ("send", "senden"))
        for thing in things
        for opening in ["Können Sie"] * 30 + ["Kannst du"] * 12
    ]
    folder = tmp_path_factory.mktemp("german")
    options = [*TINY, "--steps", 300, "--no-tags", "-o", folder / "model"]
    run("train", "translator", write(folder / "corpus.tsv", rows), *options)
    return folder / "model"


@pytest.mark.parametrize("beam", [1, 4])
def test_the_search_is_steered(german_model, beam):
    command = ["translate", "--model", german_model, "--beam", beam, "--formality", "all"]
    (found,) = records(*command, stdin=["Can you see the map? Can you send the book?"])
    assert found["formal"]["text"] == "Können Sie die Karte sehen? Können Sie das Buch senden?"
    assert found["informal"]["text"] == "Kannst du die Karte sehen? Kannst du das Buch senden?"
    assert [found[level]["how"] for level in found] == ["search", "none"]
    assert "German" in error("translate", "--model", german_model, "--lang", "fr")


def test_fine_tuning_adds_the_tags(tagged_corpus, tmp_path):
    plain, tuned = tmp_path / "plain", tmp_path / "tuned"
    run("train", "translator", tagged_corpus, *TINY, "--steps", 800, "--no-tags", "-o", plain)
    options = "--steps 600 --warmup 20 --learning-rate 0.003 --dropout 0 --batch-tokens 256".split()
    options += ["--threads", 1]
    run("train", "translator", tagged_corpus, "--from", plain, *options, "-o", tuned)
    assert json.loads((tuned / "tokenizer_config.json").read_text())["target_lang"] == "ja"
    for english, japanese, level in pairs()[:9]:
        command = ["translate", "--model", tuned, "--control", "tag", "--formality", level]
        assert lines(*command, stdin=[english]) == [japanese]


def test_augmenting_adds_only_the_levels_that_fit():
    corpus = ["I will go.\t私が行く。", "It rained.\t雨が降った。", "Tokyo\t東京"]
    assert lines("tag", "--augment", stdin=corpus) == [
        "<informal> I will go.\t私が行く。",
        "<polite> I will go.\t私が行きます。",
        "<formal> I will go.\t私が参ります。",
        "<informal> It rained.\t雨が降った。",
        "<polite> It rained.\t雨が降りました。",
        "Tokyo\t東京",
    ]


def test_a_message_before_a_value_meets_the_level():
    with answering("ファイルを保存できなかった。") as url:
        found = through(url, "We could not save it: %s", "--formality", "polite")
    assert found["text"] == "ファイルを保存できませんでした: %s"
