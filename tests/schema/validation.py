"""Validates against schemas/, and also finds the keys that a schema does not name."""

import json
import warnings
from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import jsonschema

SCHEMA_DIR = Path(__file__).resolve().parents[2] / "schemas"

# jsonschema 4.18 deprecates RefResolver, but Debian 12's 4.10 has nothing else.
warnings.filterwarnings("ignore", category=DeprecationWarning)

# JSON Schema takes 1.0 for an integer, but a typed reader of the document would not.
Validator = jsonschema.validators.extend(
    jsonschema.Draft202012Validator,
    type_checker=jsonschema.Draft202012Validator.TYPE_CHECKER.redefine(
        "integer", lambda _, value: type(value) is int
    ),
)


def subschemas(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, (dict, list)):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from subschemas(inner)


def thin(value: Any) -> tuple[Any, Hashable]:
    """The value and its shape. Arrays keep one element of each shape, as validating is slow."""
    if isinstance(value, dict):
        members = {key: thin(inner) for key, inner in value.items()}
        shape = tuple((key, member[1]) for key, member in members.items() if key != "name")
        return {key: member[0] for key, member in members.items()}, shape
    if isinstance(value, list):
        elements = {shape: element for element, shape in map(thin, value)}
        return list(elements.values()), frozenset(elements)
    return value, value if isinstance(value, str) else type(value)


class Schemas:
    def __init__(self) -> None:
        self.files = {
            path.as_uri(): json.loads(path.read_text()) for path in SCHEMA_DIR.rglob("*.json")
        }
        self.targets: dict[str, Any] = {}
        for uri, schema in self.files.items():
            for part in subschemas(schema):
                if "$ref" in part:
                    part["$ref"] = self.resolve(urljoin(uri, part["$ref"]))
        resolver = jsonschema.RefResolver("", {}, store=self.files)
        self.validator = Validator({}, resolver=resolver)

    def resolve(self, reference: str) -> str:
        """Raises KeyError unless the reference leads to a schema in SCHEMA_DIR."""
        uri, _, pointer = reference.partition("#")
        target = self.files[uri]
        for key in pointer.split("/")[1:]:
            target = target[key]
        self.targets[reference] = target
        return reference

    def named(self, name: str) -> Any:
        return self.files.get((SCHEMA_DIR / f"{name}.schema.json").as_uri())

    def faults(self, name: str, document: Any) -> list[str]:
        """What any validator would find."""
        errors = self.validator.evolve(schema=self.named(name)).iter_errors(thin(document)[0])
        causes = (jsonschema.exceptions.best_match([error]) for error in errors)
        return sorted({f"{cause.json_path}: {cause.message[-200:]}" for cause in causes})

    def unnamed_keys(self, name: str, document: Any) -> list[str]:
        return sorted(set(self.find_unnamed([self.named(name)], thin(document)[0], "$")))

    def holds(self, schema: Any, value: Any) -> bool:
        return bool(self.validator.evolve(schema=schema).is_valid(value))

    def applying(self, schema: Any, value: Any) -> Iterator[Any]:
        """The schema, and all that it brings to bear on the same value."""
        yield schema
        others = list(schema.get("allOf", []))
        if "$ref" in schema:
            others.append(self.targets[schema["$ref"]])
        if "then" in schema and self.holds(schema["if"], value):
            others.append(schema["then"])
        others += schema.get("anyOf", [])
        for other in others:
            yield from self.applying(other, value)

    def find_unnamed(self, schemas: list[Any], value: Any, path: str) -> Iterator[str]:
        if not isinstance(value, (dict, list)):
            return
        parts = [part for schema in schemas for part in self.applying(schema, value)]
        if isinstance(value, list):
            items = [part["items"] for part in parts if "items" in part]
            for element in value:
                yield from self.find_unnamed(items, element, f"{path}[]")
            return
        of_any_key = [p["additionalProperties"] for p in parts if "additionalProperties" in p]
        for key, inner in value.items():
            own = [part["properties"][key] for part in parts if key in part.get("properties", {})]
            if not own and not of_any_key:
                yield f"{path}.{key}: no schema names this key"
            elif own or any(of_any_key):  # an empty schema declares its value opaque
                yield from self.find_unnamed(own or of_any_key, inner, f"{path}.{key}")
