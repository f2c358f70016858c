"""Writes docs/reference.md from the docstrings of the public names: python tools/build_reference.py

Signatures and docstrings are read from the source text, so that they appear as written,
and the same for compiled modules and under every version of Python.
"""

import ast
import doctest
import inspect
import re
import textwrap
from collections.abc import Iterator
from itertools import starmap
from pathlib import Path

import drskit

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "src"
PAGE = ROOT / "docs" / "reference.md"
INTRODUCTION = """\
# API reference

<!-- `make reference` writes this page from the docstrings. Edit those instead. -->

Every public name, as `drskit.NAME`, and last the classes that you meet only inside others.
The [guide](api.md) shows how they fit together. The examples run in a clone,
after `import drskit`."""
LINE_WIDTH = 100
SECTION = re.compile(
    r"^(?P<title>Args|Attributes|Returns|Yields|Raises|Examples?):(?P<body>(\n+ .*)+)", re.MULTILINE
)


def definition(value) -> ast.FunctionDef | ast.ClassDef:
    """The syntax tree of a function or class at the top level of a module."""
    path = SOURCE.joinpath(*value.__module__.split("."))
    path = path / "__init__.py" if (path / "__init__.py").exists() else path.with_suffix(".py")
    module = ast.parse(path.read_text(encoding="utf-8"))
    # With overloads, the last definition is the real one.
    return [node for node in module.body if getattr(node, "name", None) == value.__name__][-1]


def constant_docstring(name: str) -> str:
    """The string that follows the assignment of a constant."""
    pattern = re.compile(rf"^{name}\b.* = ", re.MULTILINE)
    [source] = filter(pattern.search, (path.read_text(encoding="utf-8") for path in SOURCE.rglob("*.py")))
    line = source.count("\n", 0, pattern.search(source).start()) + 1
    following = next(node for node in ast.parse(source).body if node.lineno > line)
    return inspect.cleandoc(ast.literal_eval(following.value))


def members(cls: type) -> list[ast.stmt]:
    """The statements in a class, after those in its base classes that have no entry of their own."""
    bases = [base for base in cls.__mro__[1:] if base.__module__.startswith("drskit.")]
    hidden_bases = [base for base in reversed(bases) if base.__name__ not in drskit.__all__]
    return [node for owner in (*hidden_bases, cls) for node in definition(owner).body]


def public_methods(cls: type) -> list[ast.FunctionDef]:
    """The methods and properties that users call. A constructor counts if it has a docstring of its own."""
    methods = {node.name: node for node in members(cls) if isinstance(node, ast.FunctionDef)}
    return [
        method
        for name, method in methods.items()
        if not name.startswith("_") or (name in ("__init__", "__call__") and ast.get_docstring(method))
    ]


def is_property(method: ast.FunctionDef) -> bool:
    return any(ast.unparse(decorator).endswith("property") for decorator in method.decorator_list)


def unquoted(annotation: ast.expr) -> str:
    """An annotation without the quotes that put off its evaluation."""
    return ast.unparse(annotation).strip("'")


def declaration(name: str, annotation: ast.expr, default: ast.expr | None = None) -> str:
    return f"{name}: {unquoted(annotation)}" + (f" = {ast.unparse(default)}" if default else "")


def parameters(arguments: ast.arguments) -> Iterator[str]:
    """The parameters of a function but for `self`, which has no annotation."""
    positional = arguments.posonlyargs + arguments.args
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    for parameter, default in zip(positional, defaults, strict=True):
        if parameter.annotation:
            yield declaration(parameter.arg, parameter.annotation, default)
    if arguments.vararg:
        yield declaration(f"*{arguments.vararg.arg}", arguments.vararg.annotation)
    elif arguments.kwonlyargs:
        yield "*"
    for parameter, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True):
        yield declaration(parameter.arg, parameter.annotation, default)
    if arguments.kwarg:
        yield declaration(f"**{arguments.kwarg.arg}", arguments.kwarg.annotation)


def function_signature(name: str, function: ast.FunctionDef) -> str:
    if is_property(function):
        return declaration(name, function.returns)
    returns = unquoted(function.returns)
    arrow = "" if returns == "None" else f" -> {returns}"
    one_line = f"{name}({', '.join(parameters(function.args))}){arrow}"
    if len(one_line) <= LINE_WIDTH:
        return one_line
    return "\n".join([f"{name}(", *(f"    {one}," for one in parameters(function.args)), f"){arrow}"])


def default_of(field: ast.AnnAssign) -> ast.expr | None:
    """A field's default, also if it is written as `field(default=...)` or `field(default_factory=...)`."""
    if not (isinstance(field.value, ast.Call) and ast.unparse(field.value.func).endswith("field")):
        return field.value
    keywords = {keyword.arg: keyword.value for keyword in field.value.keywords}
    if "default_factory" in keywords:
        return ast.Call(keywords["default_factory"], args=[], keywords=[])
    return keywords.get("default")


def class_signature(cls: type) -> str:
    """The class's name and public base, and then its fields and its constructor."""
    base = cls.__base__.__name__
    lines = []
    for node in members(cls):
        if isinstance(node, ast.AnnAssign) and not node.target.id.startswith("_"):
            lines.append(declaration(node.target.id, node.annotation, default_of(node)))
        elif isinstance(node, ast.FunctionDef) and node.name == "__init__":
            lines.append(function_signature("__init__", node))
    heading = f"class {cls.__name__}({base})" if base in drskit.__all__ else f"class {cls.__name__}"
    return "\n".join([heading, *(textwrap.indent(line, "    ") for line in lines)])


def example_to_markdown(paragraph: str) -> str:
    if not paragraph.startswith(">>>"):
        return paragraph
    # In its module an example may call a public name without `drskit.`, but a reader has to import it.
    code = "".join(example.source for example in doctest.DocTestParser().get_examples(paragraph))
    called = sorted(set(re.findall(r"(?<![\w.])(\w+)\(", code)) & set(drskit.__all__))
    imports = f">>> from drskit import {', '.join(called)}\n" if called and "import" not in code else ""
    return f"```pycon\n{imports}{paragraph}\n```"


def section_to_markdown(section: re.Match) -> str:
    title, body = section["title"], textwrap.dedent(section["body"]).strip()
    if title.startswith("Example"):
        return "\n\n".join(map(example_to_markdown, body.split("\n\n")))
    if title in ("Returns", "Yields"):
        return f"**{title}:** {' '.join(body.split())}"
    # An entry is "name: meaning", and its further lines are indented.
    entries = re.sub(r"\n +", " ", body)
    return f"**{title}:**\n\n" + re.sub(r"^([^:\n]+):", r"- `\1`:", entries, flags=re.MULTILINE)


def docstring_to_markdown(docstring: str) -> str:
    """Turns a docstring in Google's style into Markdown."""
    return SECTION.sub(section_to_markdown, docstring)


def entry(heading: str, signature: str, node: ast.FunctionDef | ast.ClassDef) -> str:
    description = docstring_to_markdown(ast.get_docstring(node) or "")
    return f"{heading}\n\n```python\n{signature}\n```\n\n{description}".strip()


def describe(name: str, value) -> str:
    """The part of the page on one name."""
    if not callable(value):
        return f"### `{name}`\n\n{docstring_to_markdown(constant_docstring(name))}"
    node = definition(value)
    if not inspect.isclass(value):
        return entry(f"### `{name}`", function_signature(name, node), node)
    entries = [entry(f"### class `{name}`", class_signature(value), node)]
    for method in public_methods(value):
        entries.append(entry(f"#### `{name}.{method.name}`", function_signature(method.name, method), method))
    return "\n\n".join(entries)


def classes_of_fields(cls: type) -> Iterator[type]:
    """The classes that the fields of a class hold, if they are drskit's and have no public name."""
    for name in re.findall(r"\b[A-Z]\w+", class_signature(cls).partition("\n")[2]):
        value = getattr(inspect.getmodule(cls), name, None)
        if inspect.isclass(value) and value.__module__.startswith("drskit.") and name not in drskit.__all__:
            yield value


def groups() -> dict[str, dict[str, object]]:
    """What the page describes, by heading and then by name."""
    public = {name: getattr(drskit, name) for name in drskit.__all__}
    classes = {name: value for name, value in public.items() if inspect.isclass(value)}
    return {
        "Functions": {name: value for name, value in public.items() if inspect.isroutine(value)},
        "Classes": {name: cls for name, cls in classes.items() if not issubclass(cls, Exception)},
        "Errors": {name: cls for name, cls in classes.items() if issubclass(cls, Exception)},
        "Constants": {name: value for name, value in public.items() if not callable(value)},
        "Classes that fields hold": {
            part.__name__: part for cls in classes.values() for part in classes_of_fields(cls)
        },
    }


def link_to(name: str, value) -> str:
    prefix = "class-" if inspect.isclass(value) else ""
    return f"[`{name}`](#{prefix}{name.lower()})"


def reference() -> str:
    """The whole page."""
    contents, parts = [], []
    for heading, values in groups().items():
        contents.append(f"- {heading}: {', '.join(starmap(link_to, sorted(values.items())))}")
        parts += [f"## {heading}", *starmap(describe, sorted(values.items()))]
    return "\n\n".join([INTRODUCTION, "\n".join(contents), *parts]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
