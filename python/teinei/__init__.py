"""Measures and controls the formality of text, offline.

Each job takes a string and returns one result, or takes many and returns a list. All release the
GIL while they work, and raise `Error`, a ValueError, for what the caller can mend.
"""

import json
import os
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Literal, TypedDict, Unpack, overload

from teinei import _native
from teinei._native import Error
from teinei.results import AuditReport, CheckReport, Detection, Level, Rewrite, Score, Translation

__all__ = [
    "AuditReport",
    "CheckReport",
    "Detection",
    "Error",
    "Rewrite",
    "Score",
    "Translation",
    "Translator",
    "audit_report",
    "check",
    "detect",
    "rewrite",
    "score",
]

PathLike = str | os.PathLike[str]


class DetectOptions(TypedDict, total=False):
    lang: str | None
    scale: Literal["address", "style"] | None
    method: Literal["grammar", "model", "feely2019"]
    source: str | Sequence[str] | None
    threads: int


class RewriteOptions(TypedDict, total=False):
    ending: Literal["plain", "polite", "keep"]
    honorifics: Literal["add", "remove", "keep"]
    honor: str | Sequence[str]
    actor: Literal["speaker", "addressee"]
    reword: bool
    plain: Literal["written", "spoken"]
    threads: int


def _texts(text: str | Iterable[str]) -> tuple[str, ...]:
    texts = (text,) if isinstance(text, str) else tuple(text)
    if not set(map(type, texts)) <= {str}:
        for index, one in enumerate(texts):
            if not isinstance(one, str):
                raise TypeError(f"text {index} is {type(one).__name__}, not str")
    return texts


def _plain(value: Any) -> str | list[Any]:
    return os.fspath(value) if isinstance(value, os.PathLike) else list(value)


@lru_cache(maxsize=64)
def _encoded_once(options: tuple[tuple[str, object], ...]) -> str:
    return json.dumps(dict(options))


def _encoded(**options: object) -> str:
    # Encoding costs a fifth of one sentence's detection, and callers repeat their options.
    if all(type(value) is str and len(value) < 16 for value in options.values()):
        return _encoded_once(tuple(options.items()))
    return json.dumps(options, default=_plain)


@overload
def detect(text: str, **options: Unpack[DetectOptions]) -> Detection: ...  # type: ignore[overload-overlap]
@overload
def detect(text: Iterable[str], **options: Unpack[DetectOptions]) -> list[Detection]: ...
def detect(text: str | Iterable[str], **options: Unpack[DetectOptions]) -> Any:
    """Labels text. Without `lang`, one language is identified for the whole batch."""
    threads = options.pop("threads", 0)
    found = _native.detect(_texts(text), _encoded(**options), threads)
    return Detection(found[0]) if isinstance(text, str) else list(map(Detection, found))


@overload
def rewrite(text: str, to: Level | None = None, **options: Unpack[RewriteOptions]) -> Rewrite: ...  # type: ignore[overload-overlap]
@overload
def rewrite(
    text: Iterable[str], to: Level | None = None, **options: Unpack[RewriteOptions]
) -> list[Rewrite]: ...
def rewrite(
    text: str | Iterable[str], to: Level | None = None, **options: Unpack[RewriteOptions]
) -> Any:
    """Rewrites Japanese at a level; `ending` and `honorifics` set one axis of it."""
    threads = options.pop("threads", 0)
    found = _native.rewrite(_texts(text), _encoded(to=to, **options), threads)
    return Rewrite(found[0]) if isinstance(text, str) else list(map(Rewrite, found))


def check(
    paths: PathLike | Iterable[PathLike],
    *,
    lang: str | None = None,
    expect: Level | None = None,
    fix: bool = False,
    config: PathLike | None = None,
    baseline: PathLike | None = None,
    encoding: str = "UTF-8",
) -> CheckReport:
    """Finds strings in the wrong register. Files that cannot be read are listed in `errors`."""
    names = [paths] if isinstance(paths, str | os.PathLike) else paths
    options = _encoded(
        lang=lang, expect=expect, fix=fix, config=config, baseline=baseline, encoding=encoding
    )
    return CheckReport(_native.check([os.fspath(name) for name in names], options))


def score(
    hypotheses: str | Iterable[str],
    references: str | Iterable[str],
    *,
    lang: str = "ja",
    contrary_references: Sequence[str] | None = None,
    baseline: Sequence[str] | None = None,
    source: Sequence[str] | None = None,
) -> Score:
    """BLEU, chrF and the figures for each level."""
    if any(isinstance(text, str) and os.path.isfile(text) for text in (hypotheses, references)):  # noqa: PTH113
        raise Error("score takes texts, not paths; read the files' lines first")
    options = _encoded(
        lang=lang, contrary_references=contrary_references, baseline=baseline, source=source
    )
    return Score(_native.score(_texts(hypotheses), _texts(references), options))


def audit_report(
    study: PathLike, *, labels: Literal["best", "human", "automatic"] = "best"
) -> AuditReport:
    """The figures of a study that `teinei audit` made."""
    return AuditReport(_native.audit_report(os.fspath(study), _encoded(labels=labels)))


class Translator:
    """Translates English. Threads can share one; a pickled one loads its model again."""

    def __init__(
        self,
        model: PathLike | None = None,
        *,
        endpoint: str | None = None,
        lang: str | None = None,
        precision: Literal["int8", "float32"] = "int8",
        threads: int = 0,
    ) -> None:
        self.__setstate__(
            _encoded(
                model=model, endpoint=endpoint, lang=lang, precision=precision, threads=threads
            )
        )

    def __getstate__(self) -> str:
        return self._options

    def __setstate__(self, options: str) -> None:
        self._options = options
        self._native = _native.Translator(options)

    @overload
    def translate(  # type: ignore[overload-overlap]
        self, text: str, formality: Level | None = None, *, beam: int = 4, control: str = "full"
    ) -> Translation: ...
    @overload
    def translate(
        self,
        text: Iterable[str],
        formality: Level | None = None,
        *,
        beam: int = 4,
        control: str = "full",
    ) -> list[Translation]: ...
    def translate(
        self,
        text: str | Iterable[str],
        formality: Level | None = None,
        *,
        beam: int = 4,
        control: str = "full",
    ) -> Any:
        options = _encoded(formality=formality, beam=beam, control=control)
        found = self._native.translate(_texts(text), options)
        return Translation(found[0]) if isinstance(text, str) else list(map(Translation, found))
