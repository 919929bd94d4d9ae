"""The dictionary forms that an English verb's form may have, by the tables of spaCy's lemmatiser."""

from functools import cache
from pathlib import Path
from typing import Any

from segcl_core.parsing.models import ensure_model


def lemmas_of(form: str) -> set[str]:
    """ "left" gives "leave" and "left". Some are no words, which does no harm in a search."""
    irregular, endings = _tables(ensure_model("en"))
    regular = (form.removesuffix(old) + new for old, new in endings if form.endswith(old) and len(form) > len(old) + 1)
    return {form, *(irregular.get(form) or regular)}


@cache
def _tables(model: Path) -> tuple[Any, Any]:
    from spacy.lookups import Lookups

    lookups = Lookups().from_disk(model / "lemmatizer" / "lookups")
    return lookups.get_table("lemma_exc")["verb"], lookups.get_table("lemma_rules")["verb"]
