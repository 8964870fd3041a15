"""How `--help` is laid out. Typer's own shows Python's types, cuts summaries short, and breaks examples."""

import inspect
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import Any, get_args, get_type_hints

import typer
from typer.core import TyperCommand, TyperGroup

_PLACEHOLDERS = {int: "N", float: "X", Path: "FILE"}


def lay_out(app: typer.Typer) -> None:
    """Give all the app's commands this layout, however deep they lie."""
    app.info.cls = _Group
    for command in app.registered_commands:
        command.cls = _Command
    for group in app.registered_groups:
        assert group.typer_instance is not None
        lay_out(group.typer_instance)


class _Command(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = (parameter for parameter in self.params if parameter.param_type_name == "argument")
        return [*(_name(each) if each.required else f"[{_name(each)}]" for each in arguments), "[OPTIONS]"]

    def format_help_text(self, ctx: Any, formatter: Any) -> None:
        _write_text(self.help, formatter)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        hints = get_type_hints(self.callback)
        for kind in ("argument", "option"):
            own = [parameter for parameter in self.get_params(ctx) if parameter.param_type_name == kind]
            if own:
                with formatter.section(f"{kind.title()}s"):
                    formatter.write_dl([(_label(each, hints.get(each.name)), _words(each)) for each in own])


class _Group(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args or ["--help"])

    def format_help_text(self, ctx: Any, formatter: Any) -> None:
        _write_text(self.help, formatter)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, each.get_short_help_str(200)) for name, each in self.commands.items()])


def _write_text(text: str | None, formatter: Any) -> None:
    """An example stays on one line, so that it can be pasted."""
    for paragraph in inspect.cleandoc(text or "").split("\n\n"):
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(f"\b\n{paragraph}" if paragraph.startswith("Example:") else paragraph)


def _name(argument: Any) -> str:
    return argument.metavar or argument.name.upper()


def _label(parameter: Any, hint: Any) -> str:
    if parameter.param_type_name == "argument":
        return _name(parameter)
    flags = ", ".join(sorted(parameter.opts, key=len))
    return flags if parameter.is_flag else f"{flags} {parameter.metavar or _placeholder(hint)}"


def _placeholder(hint: Any) -> str:
    kind = next(_plain(hint))
    return (
        "|".join(str(each.value) for each in kind)
        if issubclass(kind, Enum)
        else _PLACEHOLDERS.get(kind, "NAME")
    )


def _plain(hint: Any) -> Iterator[Any]:
    """The types within one such as `list[int] | None`."""
    if not get_args(hint):
        yield hint
    for part in get_args(hint):
        yield from _plain(part)


def _words(parameter: Any) -> str:
    if parameter.required:
        return parameter.help + " [required]" * (parameter.param_type_name == "option")
    if parameter.default is None or getattr(parameter, "is_flag", False):
        return parameter.help
    return f"{parameter.help} [default: {parameter.default}]"
