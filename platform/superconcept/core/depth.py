"""How far up the hierarchy to go."""

from superconcept.core.errors import InvalidInput

Depth = int | str  # a number of steps, or "all"


def resolve_depth(depth: Depth, max_depth: int) -> int:
    """A depth as a number of steps. ``"all"`` is ``max_depth``."""
    text = str(depth).strip().lower()
    if text == "all":
        return max_depth
    if not (text.isascii() and text.isdigit()):
        raise InvalidInput(f"{depth!r} is not a depth. Use a whole number from 0 to {max_depth}, or 'all'.")
    if int(text) > max_depth:
        raise InvalidInput(
            f"Depth {depth} is past the {max_depth} steps that this ontology's links reach.",
            "max_depth",
            "Load it again with a larger {}.",
        )
    return int(text)
