"""The order and grouping of a tool's form."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from galaxy_tools.generator import study
from galaxy_tools.generator.fields import Field, Place, conditional, field, section, select
from galaxy_tools.generator.specs import Section, Spec

from pathsieve.options import Command, Declaration, StudyOptions

COMMON_SECTIONS = {  # with the options that lead them
    "reading": Section(
        "Reading the data: gene ids, scale, sample filters", ("chip", "scale", "where", "classes")
    ),
    "advanced": Section("Advanced options", ("permutations", "folds", "repeats")),
}


def form(command: Command, spec: Spec) -> list[Field]:
    """Inputs first, then the main settings, then folded sections."""
    place = Place(command.name)
    options = {option.name: option for option in command.declarations() if option.role != "runtime"}
    has_cohort = "samples" in options
    groups: dict[str, list[Declaration]] = defaultdict(list)
    for option in options.values():
        if option.name not in spec.branches and not (has_cohort and study.belongs(option)):
            groups[_group_of(option, spec, has_cohort)].append(option)

    fields = [field(place, option) for option in _led_by(spec.first, groups["top"])]
    if has_cohort:
        fields.append(study.study_field(place, options, spec.outcomes, optional=not command.takes_study))
    main = sorted(groups["main"], key=lambda option: (not option.required, option.role != "file"))
    fields += [_with_branches(place, option, options, spec) for option in main]
    for name, (title, leading, expanded) in {**spec.sections, **COMMON_SECTIONS}.items():
        ordered = _led_by(leading, groups[name])
        if inner := [_with_branches(place.within(name), option, options, spec) for option in ordered]:
            fields.append(section(name, title, inner, expanded))
    return fields


def _led_by(names: Sequence[str], options: Iterable[Declaration]) -> list[Declaration]:
    return sorted(
        options, key=lambda option: names.index(option.name) if option.name in names else len(names)
    )


def _group_of(option: Declaration, spec: Spec, has_cohort: bool) -> str:
    if option.name in (*spec.first, "expression"):
        return "top"
    for name, own in spec.sections.items():
        if option.name in own.options:
            return name
    if has_cohort and option.name in StudyOptions.model_fields:
        return "reading"
    return "advanced" if option.advanced else "main"


def _with_branches(
    place: Place, option: Declaration, options: Mapping[str, Declaration], spec: Spec
) -> Field:
    branches = {name: branch for name, branch in spec.branches.items() if branch.select == option.name}
    if not branches:
        return field(place, option)
    name = f"by_{option.name}"
    inner = place.within(name)
    cases = {
        value: [field(inner, options[shown]) for shown, branch in branches.items() if value in branch.values]
        for value in option.choices or ()
    }
    return conditional(name, select(inner, option), cases, inner.variable(option.name))
