"""Declared options as Galaxy parameters, each with the Cheetah lines that pass it on.

Typed text reaches the command only through ``quote``, and a dataset only through ``link``.
"""

import html
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import galaxyxml.tool.parameters as gx
from galaxy_tools.generator.wording import BUNDLED, help_of, label_of

from pathsieve.options import Declaration

TEXT_TABLES = "tabular,tsv,csv"
ANY_TABLE = f"{TEXT_TABLES},txt,xlsx"
FORMATS = {"expression": f"{ANY_TABLE},h5ad", "gene_list": f"{ANY_TABLE},json", "signature": "json"}
TYPE_HEADING = "Type the column's heading."


class Field(NamedTuple):
    parameter: gx.XMLParam
    lines: list[str]


class ColumnParam(gx.Param):
    type = "data_column"


@dataclass(frozen=True)
class Place:
    """Where in a tool's form a field stands."""

    command: str
    path: tuple[str, ...] = ()
    sheet: str | None = None  # the variable of the sample sheet to pick columns from

    def within(self, name: str) -> "Place":
        return replace(self, path=(*self.path, name))

    def variable(self, name: str) -> str:
        return "$" + ".".join((*self.path, name))

    def describe(self, option: Declaration, addition: str = "") -> dict[str, str]:
        """Without ``argument``, which Galaxy would print beside the help."""
        help = f"{help_of(self.command, option)} {addition}".strip()
        label = label_of(self.command, option.name)
        return {"name": option.name, "label": label, "help": html.escape(help, quote=False)}


def field(place: Place, option: Declaration) -> Field:
    if option.role == "file":
        return _dataset_or_bundled(place, option) if option.name in BUNDLED else dataset(place, option)
    if option.role == "column" and place.sheet:
        return _column(place, option)
    if option.choices:
        return select(place, option)
    if option.repeatable:
        return _repeat(place, option)
    if option.type is bool:
        return _boolean(place, option)
    return _text(place, option) if option.type is str or option.listed else _number(place, option)


def section(name: str, title: str, fields: Iterable[Field], expanded: bool = False) -> Field:
    return _filled(gx.Section(name, title, expanded=expanded or None), fields)


def conditional(name: str, switch: Field, cases: Mapping[str, Sequence[Field]], variable: str) -> Field:
    """``variable`` is the switch's."""
    parameter = gx.Conditional(name)
    parameter.append(switch.parameter)
    values_of: dict[tuple[str, ...], list[str]] = {}
    for value, fields in cases.items():
        case = _filled(gx.When(value), fields)
        parameter.append(case.parameter)
        values_of.setdefault(tuple(case.lines), []).append(value)
    blocks = [_if(f"str({variable}) in {values}", *lines) for lines, values in values_of.items() if lines]
    return Field(parameter, switch.lines + [line for block in blocks for line in block])


def question(name: str, label: str, answers: Mapping[str, str]) -> Field:
    """A select that only shapes the form."""
    return Field(gx.SelectParam(name, label=label, options=answers, default=next(iter(answers))), [])


def select(place: Place, option: Declaration) -> Field:
    choices, variable = option.choices or {}, place.variable(option.name)
    defaults = option.default if option.listed else [option.default]
    optional = option.listed or option.default is None
    parameter = gx.SelectParam(
        multiple=option.listed or None, optional=optional or None, **place.describe(option)
    )
    for value, use in choices.items():
        text = f"{value} – {use}" if value[0].isalnum() else use
        parameter.append(gx.SelectOption(value, text, selected=value in defaults))
    changed = variable if optional else f"str({variable}) != '{option.default}'"
    return Field(parameter, _if(changed, f"{option.flag} '{variable}'"))


def dataset(place: Place, option: Declaration, formats: str | None = None, **changes: str) -> Field:
    variable = place.variable(option.name)
    parameter = gx.DataParam(
        format=formats or FORMATS.get(option.file_kind or "", ANY_TABLE),
        optional=not option.required or None,
        **place.describe(option) | changes,
    )
    line = _linked(option, option.name, variable)
    return Field(parameter, [line] if option.required else _if(variable, line))


def _dataset_or_bundled(place: Place, option: Declaration) -> Field:
    name, (value, description) = f"{option.name}_from", BUNDLED[option.name]
    inner = place.within(name)
    answers = {} if option.required else {"none": "None"}
    answers |= {"history": "A file in my history", "bundled": description}
    label = label_of(place.command, option.name)
    own = [dataset(inner, replace(option, default=...), label=f"{label}: file")]
    if option.repeatable:
        own.append(_further_datasets(inner, option, f"{label}: further files, to pool with the first"))
    cases = {answer: own if answer == "history" else [] for answer in answers}
    whole = conditional(name, question("source", label, answers), cases, inner.variable("source"))
    bundled = _if(f"str({inner.variable('source')}) == 'bundled'", f"{option.flag} {value}")
    return Field(whole.parameter, whole.lines + bundled)


def _further_datasets(place: Place, option: Declaration, label: str) -> Field:
    parameter = gx.DataParam("more", format=ANY_TABLE, multiple=True, optional=True, label=label)
    line = _linked(option, f"{option.name}_${{number + 2}}", "$file")
    return Field(
        parameter, _for(f"$number, $file in enumerate(filter(None, {place.variable('more')}))", line)
    )


def _linked(option: Declaration, folder: str, variable: str) -> str:
    return f"""{option.flag} "\\$(link {folder} '{variable}' '$file_name({variable})')\""""


def _column(place: Place, option: Declaration) -> Field:
    variable = place.variable(option.name)
    parameter = ColumnParam(
        data_ref="samples",
        use_header_names=True,
        multiple=option.listed or None,
        optional=not option.required,
        **place.describe(option),
    )
    return Field(parameter, _if(variable, f"{option.flag}=$quote($headings({place.sheet}, {variable}))"))


def _text(place: Place, option: Declaration) -> Field:
    variable = place.variable(option.name)
    typed = "Separate them with commas." if option.listed else TYPE_HEADING if option.role == "column" else ""
    described = place.describe(option, typed)
    default = ",".join(map(str, option.default)) if option.listed and option.default else option.default
    parameter = gx.TextParam(
        value=default if isinstance(default, str) else None,
        optional=not option.required,
        **described,
    )
    if option.required:
        parameter.append(gx.ValidatorParam("empty_field"))
    return Field(parameter, _if(f"{variable}.value", f"{option.flag}=$quote({variable}.value)"))


def _repeat(place: Place, option: Declaration) -> Field:
    name = f"{option.name}_list"
    entry = _text(Place(place.command, ("entry",)), replace(option, default=...))
    repeat = _filled(gx.Repeat(name, label_of(place.command, option.name)), [entry])
    return Field(repeat.parameter, _for(f"$entry in {place.variable(name)}", *entry.lines))


def _boolean(place: Place, option: Declaration) -> Field:
    on, off = ("", f"--no-{option.flag[2:]}") if option.default else (option.flag, "")
    parameter = gx.BooleanParam(
        checked=option.default, truevalue=on, falsevalue=off, **place.describe(option)
    )
    return Field(parameter, [place.variable(option.name)])


def _number(place: Place, option: Declaration) -> Field:
    variable = place.variable(option.name)
    parameter = (gx.IntegerParam if option.type is int else gx.FloatParam)(
        value="" if option.default is None else option.default,
        optional=option.default is None or None,
        min=option.minimum,
        max=option.maximum,
        **place.describe(option),
    )
    default = "" if option.default is None else option.default
    return Field(parameter, _if(f"str({variable}) != '{default}'", f"{option.flag} {variable}"))


def _filled(parent: gx.XMLParam, fields: Iterable[Field]) -> Field:
    lines = []
    for child in fields:
        parent.append(child.parameter)
        lines += child.lines
    return Field(parent, lines)


def _if(condition: str, *lines: str) -> list[str]:
    return [f"#if {condition}", *_indented(lines), "#end if"]


def _for(loop: str, *lines: str) -> list[str]:
    return [f"#for {loop}", *_indented(lines), "#end for"]


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]
