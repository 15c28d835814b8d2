"""Everything that a program may rely on, one name to a line."""

import argparse
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from django.urls import URLResolver, get_resolver
from drf_spectacular.generators import SchemaGenerator

from compliance.cli.main import COMMANDS
from tests.logs import FILES
from tests.releases.python_names import python_names

# Their keys are data, such as the numbers of rules.
_TABLES = ("rules", "values", "edges", "other_findings")


def interface():
    return sorted({*_commands(), *_routes(get_resolver().url_patterns), *_api(), *python_names(), *_printed()})


def _commands():
    for name in COMMANDS:
        parser = argparse.ArgumentParser()
        import_module(f"compliance.cli.{name}").add_arguments(parser)
        yield from _flags(f"command {name}", parser)


def _flags(prefix, parser):
    for action in parser._actions:
        yield from (f"{prefix} {flag}" for flag in action.option_strings if flag != "-h")
        for choice in action.choices or ():
            yield f"{prefix} {action.dest}={choice}"
            if isinstance(action, argparse._SubParsersAction):
                yield from _flags(f"{prefix} {choice}", action.choices[choice])


def _routes(patterns):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield f"route /{pattern.pattern}"
        elif not pattern.namespace:
            yield from _routes(pattern.url_patterns)


def _api():
    schema = SchemaGenerator().get_schema(public=True)
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            call = f"api {method.upper()} {path}"
            yield call
            for part in _parts_of(operation, schema["components"]["schemas"]):
                yield f"{call} {part}"


def _parts_of(operation, components):
    for parameter in operation.get("parameters", ()):
        if parameter["in"] == "query":
            yield f"?{parameter['name']}"
    bodies = {"takes": operation.get("requestBody", {})} | operation["responses"]
    for side, body in bodies.items():
        for content in body.get("content", {}).values():
            yield from (f"{side} {key}" for key in _schema_keys(content["schema"], components))


def _schema_keys(node, components):
    if "$ref" in node:
        node = components[node["$ref"].split("/")[-1]]
    for part in node.get("allOf", ()):
        yield from _schema_keys(part, components)
    if node.get("items"):
        yield from _schema_keys(node["items"], components)
    for name, below in node.get("properties", {}).items():
        yield name
        yield from (f"{name}.{key}" for key in _schema_keys(below, components))


def _printed():
    logs = [FILES / "clean.csv", FILES / "three-mistakes.csv"]
    loaded = b"event,die1,die2\n" + b"roll,6,6\n" * 200
    commands = (
        ("check", *logs),
        ("patterns", *logs, "-"),
        ("rules", "show", "craps-division"),
        ("custody", Path(__file__).parents[2] / "docs/custody-example.csv"),
    )
    for words in commands:
        done = subprocess.run([sys.executable, "-m", "compliance", *words, "--json"], input=loaded, capture_output=True)
        yield from (f"json {words[0]} {key}" for key in _json_keys(json.loads(done.stdout)))


def _json_keys(node):
    if isinstance(node, list):
        yield from (key for item in node for key in _json_keys(item))
    elif isinstance(node, dict):
        for name, below in node.items():
            yield name
            if name not in _TABLES:
                yield from (f"{name}.{key}" for key in _json_keys(below))
