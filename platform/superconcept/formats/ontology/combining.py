"""Several files as one ontology."""

from collections.abc import Sequence

from superconcept.core.errors import InvalidInput, listing
from superconcept.core.ontology import Ontology
from superconcept.core.options.ontology import OntologyOptions
from superconcept.formats.ontology.options import options_of, set_option
from superconcept.formats.ontology.references import resolve_links


def combine(parts: Sequence[Ontology], options: OntologyOptions) -> Ontology:
    """The concepts of all the parts, in order and unchecked. Where two state a setting, the later wins."""
    if len(parts) == 1:
        return parts[0]
    languages = list(dict.fromkeys(part.language for part in parts))
    if not options.language and len({language.partition("-")[0] for language in languages}) > 1:
        raise InvalidInput(
            f"The files are in different languages ({listing(languages)}).", "language", "Choose one with {}."
        )
    whole = Ontology([concept for part in parts for concept in part.concepts])
    defaults = options_of(whole)
    for part in parts:
        for name, value in options_of(part).items():
            if value != defaults.get(name):
                set_option(whole, name, value)
        for reason, values in part.notes.items():
            whole.notes.setdefault(reason, []).extend(values)
    resolve_links(whole.concepts)
    return whole
