"""The kept model of a corpus: training it, opening it, and explaining what it predicts."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

import superconcept
from superconcept.core.errors import InvalidInput
from superconcept.reports.charts import BAD, GOOD
from superconcept.reports.wording import shortened

from . import fields, job_panels, jobs, session, setups, widgets
from .markup import Html, tag
from .widgets import notice, quiet, table
from .words import category_namer

if TYPE_CHECKING:
    from superconcept import Model

_MOST_CATEGORIES = 12  # whose reasons can be asked for
_MOST_FOR, _MOST_AGAINST = 9, 3  # reasons


class Kept(NamedTuple):
    model: "Model"
    path: Path


@lru_cache(3)
def _opened(path: Path, modified: int) -> "Model":
    model = superconcept.load_model(path)
    model.explain("")  # compiles what the first explanation would wait for
    return model


def _open(path: Path) -> "Model":
    return _opened(path, path.stat().st_mtime_ns)


def kept(corpus: str, ontologies: list[str], label: str = "Train the model", **aim: Any) -> Kept | None:
    """The model of the corpus as it is now. Until there is one, a button or the training's progress."""
    kb, setup = session.kb(), setups.read(corpus)
    if not setup.categories.strip() and not kb.describe_corpus(corpus).categories:
        notice(f"{corpus} has neither labels nor a list of categories. The Label page gives it both.")
        return None
    options = setup.options() | aim
    path = kb.model_file(corpus, ontologies, **options)

    def prepare() -> None:
        try:
            _open(path)
        except (FileNotFoundError, InvalidInput):  # there is none yet, or it is damaged
            kb.keep_model(corpus, ontologies, **options)
            if path.exists():
                _open(path)

    job = jobs.find(path)
    if job and not job.running and job.error is None and not _is_sound(path):
        jobs.forget(path)
    title = f"Preparing the model of {corpus}"
    if path.exists():
        job = job_panels.needed(path, title, prepare)
    else:
        quiet("A model is trained once, and kept until the labels, the texts or the ontology change.")
        job = job_panels.on_request(label, path, title, prepare, type="primary")
    return Kept(_open(path), path) if job else None


def _is_sound(path: Path) -> bool:
    try:
        _open(path)
    except (FileNotFoundError, InvalidInput):
        return False
    return True


def explanation(model: "Model", corpus: str, text: str) -> None:
    """What the model predicts for a text, and the path from each word to that."""
    name_of, first = category_namer(corpus), model.explain(text)
    if (first.table["kind"] == "bias").all():
        widgets.title("Nothing recognised", "The model knows no word of this text, so any answer is a guess.")
        return
    widgets.title(f"Predicted: {', '.join(map(name_of, first.predicted)) or 'no category'}")
    chances = {one.category: one.probability for one in model.rank([text], _MOST_CATEGORIES)[0]}
    category = fields.choose(
        "Reasons for",
        str(hash((text, *chances))),
        chances,
        lambda category: f"{name_of(category)}: {chances[category]:.0%} probable",
        private=session.of_tab("reasons", dict),
    )
    rows = model.explain(text, [category]).table
    evidence = rows[rows["kind"] != "bias"]
    amounts = evidence["contribution"]
    shown = pd.concat([evidence[amounts > 0][:_MOST_FOR], evidence[amounts < 0][-_MOST_AGAINST:]])
    largest = shown["contribution"].abs().max()
    columns = {
        "from the word up to what counts": [_path(row) for row in shown.itertuples()],
        "adds": [_bar(amount, largest) for amount in shown["contribution"]],
    }
    table(pd.DataFrame(columns, dtype=object), "reasons table")
    quiet(f"All else adds {rows['contribution'].sum() - shown['contribution'].sum():+.3f} to the score.")


def _path(row: Any) -> Html:
    words = tag("span.sc-word", shortened(", ".join(row.words) or row.name, 60))
    steps = "".join(f" → {name}" for name in reversed(row.path))
    return tag("span", words, steps or tag("span.sc-quiet", " as a word" if row.kind == "term" else ""))


def _bar(amount: float, largest: float) -> Html:
    style = f"width:{2 + 44 * abs(amount) / largest:.0f}px;background:{GOOD if amount > 0 else BAD}"
    bar = tag("span.sc-bar", style=style)
    return tag("div", bar, f"{amount:+.3f}", style="text-align:right;white-space:nowrap")
