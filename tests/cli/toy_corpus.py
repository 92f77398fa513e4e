"""A language small enough to learn in seconds."""

import itertools
import random

THINGS = {"the letter": "手紙", "the book": "本", "the map": "地図", "the photo": "写真"}
TIMES = {"today": "今日", "tomorrow": "明日", "tonight": "今夜", "later": "後で"}
VERBS = {
    "see": ("見る", "見ます", "拝見します"),
    "send": ("送る", "送ります", "お送りします"),
    "return": ("返す", "返します", "お返しします"),
}
LEVELS = ("informal", "polite", "formal")
TINY = (
    "--width 32 --heads 2 --feed-forward 64 --encoder-layers 2 --decoder-layers 1 "
    "--vocabulary 100 --batch-tokens 256 --warmup 30 --learning-rate 0.004 --dropout 0 "
    "--threads 1 --precision fp32"
).split()


def pairs():
    rows = [
        (f"I {verb} {thing} {time}.", f"{TIMES[time]}{THINGS[thing]}を{VERBS[verb][i]}。", level)
        for verb, thing, time in itertools.product(VERBS, THINGS, TIMES)
        for i, level in enumerate(LEVELS)
    ] * 3
    random.Random(1).shuffle(rows)
    return rows
