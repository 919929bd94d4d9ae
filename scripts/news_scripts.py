"""Mine the scripts that come with the app.

python -m scripts.news_scripts DATA

DATA is the folder of public corpora that `python -m benchmarks --help` describes. Test splits, and every eighth article
of Wikinews and THUCNews, are left out. Only patterns and counts are written: no sentence, and no name.
"""

import gzip
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from scripts.news_kinds import news_kinds
from segcl_core.config import Config
from segcl_core.events.chinese.lexicon import FOREIGN_NAME_CHARACTERS, ORDINARY_CHARACTERS, SURNAMES
from segcl_core.events.like_verbs import is_listed
from segcl_core.graph.structure import Graph
from segcl_core.parsing.languages import HAN, LANGUAGE_NAMES, Language
from segcl_core.parsing.parser import Parser
from segcl_core.pipeline.graphs import build_graphs
from segcl_core.skeleton.scripts import VERB, Scripts, news_scripts_file
from segcl_core.skeleton.scripts.acts import Acts, acts_of
from segcl_core.skeleton.scripts.fitting import likeness
from segcl_core.skeleton.scripts.mining import mine_scripts
from segcl_core.support.progress_bars import ProgressBars

CORPORA = {
    "en": "corpora/wikinews corpora/ecb_occurrences stories/news_en corpora/acled_kinds corpora/reuters "
    "corpora/ag_news",
    "zh": "corpora/cec_kinds corpora/duee_kinds corpora/thucnews corpora/sogou",
}
HELD_OUT = slice(6, None, 8)
_OPENING = {"en": 400, "zh": 150}  # characters
_OF_ONE_OCCURRENCE = 4  # articles
_LARGE = 40  # texts of a kind
_ONLY_IN_NAMES = FOREIGN_NAME_CHARACTERS - ORDINARY_CHARACTERS
_RARE, _COMMON = 8, 30  # texts
_MOST_RATES = 2000  # words
_LONG, _LIKE = 20, 0.17  # an article with this many acts also joins a kind that it is this much like


class Text(NamedTuple):
    opening: str
    source: str  # the same for reports of one occurrence
    is_business: bool
    acts: Acts


def rows_of(data: Path, corpus: str) -> list[dict[str, Any]]:
    rows = [*map(json.loads, gzip.decompress((data / f"{corpus}.jsonl.gz").read_bytes()).splitlines())]
    if corpus.endswith(("wikinews", "thucnews")):
        del rows[HELD_OUT]
    return [row for row in rows if row.get("split") != "test" and not row.get("occurrence", "").startswith("wn")]


def without_names(graphs: Sequence[Graph], language: Language) -> Iterator[Acts]:
    """The parser misses some names. So a word goes if a fifth of its uses are in a name, or it looks like one."""
    uses = Counter((word, node.kind == "entity") for graph in graphs for node in graph.nodes for word in node.words)
    texts = [*map(acts_of, graphs)]
    counts = Counter(word.removeprefix(VERB) for text in texts for word in text.words)

    @cache
    def keep(label: str) -> bool:
        word = label.removeprefix(VERB)
        if word.isupper() or is_listed(word):
            return True
        is_named = 4 * uses[word, True] > uses[word, False]
        return not is_named and (language == "en" or not _may_be_name(word, counts[word]))

    return (_only(text, keep) for text in texts)


def _may_be_name(word: str, texts: int) -> bool:
    if not all(map(HAN.match, word)) or (word[:1] in SURNAMES and (len(word) == 3 or set(word) <= _ONLY_IN_NAMES)):
        return True
    is_foreign = len(word) > 1 and 2 * sum(character in FOREIGN_NAME_CHARACTERS for character in word) > len(word)
    return texts < (_COMMON if word[:1] in SURNAMES or is_foreign else _RARE)


def _only(text: Acts, keep: Callable[[str], bool]) -> Acts:
    acts = [act for act in text.acts if keep(VERB + act.verb)]
    acts = [
        act._replace(parties=tuple((*party[:2], party[2] * keep(party[2])) for party in act.parties)) for act in acts
    ]
    return Acts(acts, {word: weight for word, weight in text.words.items() if keep(word)})


def mined(texts: Sequence[Text], language: Language) -> Scripts:
    """Search words find each kind's first texts. Long articles that are like those then join them."""
    kinds, acts = news_kinds(language), [text.acts for text in texts]
    members: dict[str, list[int]] = defaultdict(list)
    for row, text in enumerate(texts):
        fitting = (kind for kind in kinds if kind.is_in(text.opening[: _OPENING[language]]))
        if (kind := next(fitting, None)) and (kind.is_business or not text.is_business):
            members[kind.names[language]].append(row)
    first, taken = mine_scripts(acts, members.items(), {}).scripts, {row for rows in members.values() for row in rows}
    for row, text in enumerate(texts):
        if language == "en" and row not in taken and len(text.acts.acts) >= _LONG and not text.is_business:
            score, name = max((likeness(text.acts, script), script.name) for script in first)
            members[name] += [row] * (score >= _LIKE)
    for rows in members.values():  # what only one or two occurrences have is no part of its kind
        sources = defaultdict(set)
        for row in rows:
            for word in (*acts[row].words, *(party[2] for act in acts[row].acts for party in act.parties)):
                sources[word].add(texts[row].source)
        shared = {word for word, found in sources.items() if len(found) > 1 + (len(rows) > _LARGE)}
        for row in rows:
            acts[row] = _only(acts[row], shared.__contains__)
    found, by_name = mine_scripts(acts, sorted(members.items()), {}), {kind.names[language]: kind for kind in kinds}
    largest_first = sorted(found.scripts, key=lambda script: -script.texts)
    counts = Counter(word for text in texts for word in text.acts.words)
    total = counts.total()
    return Scripts(
        tuple(replace(each, titles=by_name[each.name].names) for each in largest_first),
        {word: round(count / total, 6) for word, count in counts.most_common(_MOST_RATES)},
    )


def texts_of(rows: Sequence[dict[str, Any]], acts: Sequence[Acts]) -> Iterator[Text]:
    reports = Counter[str]()
    for number, (row, own) in enumerate(zip(rows, acts, strict=True)):
        reports[source := row.get("occurrence", str(number))] += 1
        if reports[source] <= _OF_ONE_OCCURRENCE:
            yield Text(f"{row.get('title', '')} {row['text']}".strip(), source, "labels" in row, own)


if __name__ == "__main__":
    for language in LANGUAGE_NAMES:
        rows = [row for corpus in CORPORA[language].split() for row in rows_of(Path(sys.argv[1]), corpus)]
        parser, config = Parser(language, "spacy"), Config(language=language, parser="spacy")
        graphs = build_graphs([row["text"] for row in rows], parser, config, ProgressBars(), cached=True)
        scripts = mined([*texts_of(rows, [*without_names(graphs, language)])], language)
        news_scripts_file(language).write_bytes(scripts.to_json())
