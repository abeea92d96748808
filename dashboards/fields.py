"""Fields and buttons. They are the only way in which a page takes input, so three rules hold everywhere.

- A field's value lives outside its widget: in the view, or with the browser. Each run first collects what
  has been typed, so it outlasts the widget.
- A button's action runs in its place in the page, after the fields above it, with the values on screen.
- A choice that names nothing stored is "Not found". Nothing takes its place.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import uuid4

import streamlit as st

from superconcept.core.errors import InvalidInput, NotFound
from superconcept.core.options.declaring import Option, Options, declared

from . import session
from .words import field_label, message_for

Keep = Callable[[Any], object]


@dataclass
class _Field:
    key: str
    initial: Any
    value: Any
    options: Hashable
    keep: Keep


def _fields() -> dict[Hashable, _Field]:
    return session.of_tab("fields", dict)


def _pressed() -> set[str]:
    return session.of_tab("pressed", set)


def bind(name: Hashable, value: Any, keep: Keep, options: Hashable = None) -> tuple[str, Any]:
    """The key and the first value for a widget that shows ``value``, and gives a new one to ``keep``.

    A value that changed elsewhere gets a new widget, so a late message from the old one cannot undo it.
    """
    field = _fields().get(name)
    if not field or field.key not in st.session_state or (field.value, field.options) != (value, options):
        field = _fields()[name] = _Field(uuid4().hex, value, value, options, keep)
    field.keep = keep
    return field.key, field.initial


def collect() -> None:
    """Take in what was changed in any field since the last run."""
    for name, field in list(_fields().items()):
        if field.key not in st.session_state:
            del _fields()[name]
        elif (new := st.session_state[field.key]) != field.value:
            act(partial(field.keep, new))
            field.value = new


def finish() -> None:
    """End a run. A press whose button has left the page must not act later."""
    _pressed().clear()


def act(action: Callable[[], object]) -> None:
    """Do what the visitor asked for. If it fails, the page says why and stays whole."""
    own = session.tab()
    own.has_acted = True
    try:
        action()
    except Exception as error:
        own.complaint = message_for(error)


def button(label: str, action: Callable[[], object], key: str = "", **looks: Any) -> None:
    """``key`` tells buttons of one label apart. It must not depend on anything that is typed."""
    key = f"{label} {key}"
    st.button(label, key, on_click=act, args=[partial(_pressed().add, key)], **looks)
    if key in _pressed():
        act(action)
        _pressed().discard(key)
        st.rerun()


def _place(name: str, private: dict[str, str] | None) -> tuple[Hashable, str | None, Callable[[str], object]]:
    """A field's identity, its value and how to change that: in ``private`` if given, or else in the view."""
    if private is None:
        return name, session.value(name), lambda new: session.go(**{name: new})
    return (id(private), name), private.get(name), partial(private.__setitem__, name)


def text(
    label: str,
    name: str,
    default: str = "",
    *,
    private: dict[str, str] | None = None,
    tall: bool = False,
    **looks: Any,
) -> str:
    identity, value, keep = _place(name, private)
    value = default if value is None else value
    key, initial = bind(identity, value, keep)
    if tall:
        st.text_area(label, initial, key=key, **looks)
    else:
        st.text_input(label, initial, key=key, autocomplete="off", **looks)
    return value


def number(label: str, typed: str, kind: type = int) -> Any:
    """What was typed in a field, as a number, or None for nothing.

    Streamlit's own field for numbers would silently keep the last good value in place of a bad one.
    """
    try:
        return kind(typed) if typed.strip() else None
    except ValueError:
        wanted = "a whole number" if kind is int else "a number"
        raise InvalidInput(f"“{label}” needs {wanted}, not {typed}.") from None


def tick(
    label: str, name: str, default: bool = False, *, private: dict[str, str] | None = None, **looks: Any
) -> bool:
    identity, value, keep = _place(name, private)
    is_ticked = default if value is None else value == "yes"
    key, initial = bind(identity, is_ticked, lambda new: keep("yes" if new else "no"))
    st.checkbox(label, initial, key=key, **looks)
    return is_ticked


def slider(label: str, name: str, least: int, most: int, default: int, **looks: Any) -> int:
    given = number(label, session.value(name) or "")
    value = max(least, min(default if given is None else given, most))
    key, initial = bind(name, value, lambda new: session.go(**{name: str(new)}), (least, most))
    st.slider(label, least, most, initial, key=key, **looks)
    return value


def choose(
    label: str,
    name: str,
    options: Iterable[str],
    shown: Callable[[str], str] = str,
    *,
    default: str | None = None,
    none: str | None = None,
    private: dict[str, str] | None = None,
    **looks: Any,
) -> str:
    """A drop-down list, whose options are plain text. No two may be ``shown`` alike.

    With ``none``, that text is a last option, for which the result is empty.
    """
    texts = {option: shown(option) for option in options} | ({"": none} if none else {})
    identity, value, keep = _place(name, private)
    if value is None or (not value and not none):
        value = next(iter(texts), "") if default is None else default
        if private is None and value and name in session.SHARED:
            session.assume(name, value)
    is_known = value in texts
    key, initial = bind(identity, value if is_known else None, keep, tuple(texts.items()))
    index = list(texts).index(initial) if initial in texts else None
    st.selectbox(label, list(texts), index, texts.__getitem__, key=key, **looks)
    if not is_known:
        raise NotFound(f"There is nothing named {value} under “{label}”. It may have been deleted.")
    return value


def choose_several(label: str, name: str, options: Sequence[str]) -> list[str]:
    chosen = [one for one in (session.value(name) or "").split("\n") if one in options]
    key, initial = bind(name, chosen, lambda new: session.go(**{name: "\n".join(new)}), tuple(options))
    st.multiselect(label, options, initial, key=key)
    return chosen


def _one_of(name: str, options: Sequence[str]) -> tuple[str, str, str]:
    given = session.value(name)
    value = given if given is not None and given in options else options[0]
    return value, *bind(name, value, lambda new: session.go(**{name: new}), tuple(options))


def switch(label: str, name: str, options: Sequence[str]) -> str:
    """A few fixed options, side by side."""
    value, key, initial = _one_of(name, options)
    st.segmented_control(
        label, options, default=initial, required=True, key=key, label_visibility="collapsed"
    )
    return value


def tabs(views: Mapping[str, Callable[[], object]]) -> None:
    """A page's tabs, of which only the open one is computed."""
    value, key, initial = _one_of("tab", list(views))
    containers = st.tabs(list(views), default=initial, key=key, on_change="rerun")
    with containers[list(views).index(value)]:
        views[value]()


def form(
    group: type[Options],
    *,
    without: Iterable[str] = (),
    across: int = 3,
    private: dict[str, str] | None = None,
) -> Callable[[], dict[str, Any]]:
    """A field for each declared option. Gives a function that reads those that are set, or raises."""
    options = [option for name, option in declared(group).items() if name not in without]
    typed = {}
    for index, option in enumerate(options):
        if index % across == 0:
            columns = st.columns(across)
        with columns[index % across]:
            typed[option] = _option_field(option, private)
    return lambda: {option.name: _parsed(option, text) for option, text in typed.items() if text.strip()}


def _option_field(option: Option, private: dict[str, str] | None) -> str:
    label, looks = field_label(option.name), {"help": option.help, "private": private}
    usual = "automatic" if option.default in (None, ()) else str(option.default)
    if option.type is bool:
        usual = {"True": "yes", "False": "no"}.get(usual, usual)
    if choices := ("yes", "no") if option.type is bool else option.choices:
        others = [choice for choice in choices if choice != usual]
        return choose(label, option.name, others, default="", none=usual, **looks)  # type: ignore[arg-type]
    hint = "several; parted by semicolons" if option.type is list else usual
    return text(label, option.name, placeholder=hint, **looks)  # type: ignore[arg-type]


def _parsed(option: Option, typed: str) -> Any:
    if option.type is bool:
        return typed == "yes"
    if option.type in (int, float):
        return number(field_label(option.name), typed, option.type)
    if option.type is list:
        return [part.strip() for part in typed.split(";") if part.strip()]
    return typed.strip()
