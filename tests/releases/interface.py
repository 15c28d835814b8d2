"""Everything that a program may rely on, one name to a line."""

import argparse
import inspect
import json
import subprocess
import sys
from importlib import import_module

from django.urls import URLResolver, get_resolver
from drf_spectacular.generators import SchemaGenerator

import games
from compliance.cli.main import COMMANDS
from tests.logs import FILES

# Their keys are data, such as the numbers of rules.
_TABLES = ("rules", "values", "edges", "other_findings")


def interface():
    return sorted({*_commands(), *_routes(get_resolver().url_patterns), *_api(), *_python(), *_printed()})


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
    for each in patterns:
        if not isinstance(each, URLResolver):
            yield f"route /{each.pattern}"
        elif not each.namespace:
            yield from _routes(each.url_patterns)


def _api():
    schema = SchemaGenerator().get_schema(public=True)

    def keys(node):
        node = schema["components"]["schemas"][node["$ref"].split("/")[-1]] if "$ref" in node else node
        for part in (*node.get("allOf", ()), *filter(None, [node.get("items")])):
            yield from keys(part)
        for name, below in node.get("properties", {}).items():
            yield from (name, *(f"{name}.{each}" for each in keys(below)))

    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            asked = [f"?{each['name']}" for each in operation.get("parameters", ()) if each["in"] == "query"]
            bodies = {"takes": operation.get("requestBody", {})} | operation["responses"]
            for side, body in bodies.items():
                asked += [f"{side} {key}" for each in body.get("content", {}).values() for key in keys(each["schema"])]
            yield from (f"api {method.upper()} {path} {each}".strip() for each in ("", *asked))


def _python():
    for name in games.__all__:
        thing = getattr(games, name)
        yield f"python {name}"
        if not (inspect.isclass(thing) and issubclass(thing, Exception)):
            yield from (
                f"python {name}({place}: {each})" for place, each in enumerate(inspect.signature(thing).parameters)
            )
        for member in vars(thing) if inspect.isclass(thing) else ():
            if not member.startswith("_") and callable(getattr(thing, member)):
                yield f"python {name}.{member}"


def _printed():
    logs = [FILES / "clean.csv", FILES / "three-mistakes.csv"]
    loaded = b"event,die1,die2\n" + b"roll,6,6\n" * 200
    for words in (("check", *logs), ("patterns", *logs, "-"), ("rules", "show", "craps-division")):
        done = subprocess.run([sys.executable, "-m", "compliance", *words, "--json"], input=loaded, capture_output=True)
        yield from (f"json {words[0]} {key}" for key in _json_keys(json.loads(done.stdout)))


def _json_keys(node):
    if isinstance(node, list):
        yield from (key for each in node for key in _json_keys(each))
    elif isinstance(node, dict):
        for name, below in node.items():
            yield from (name, *(f"{name}.{key}" for key in _json_keys(None if name in _TABLES else below)))
