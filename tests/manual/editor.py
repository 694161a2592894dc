"""A screen file as an editor sees it, through the JSON Schema."""

import json
import re
from typing import Any

import jsonschema
import yaml
from pages import vitrine

SCHEMA_TEXT = vitrine("schema").stdout
SCHEMA = json.loads(SCHEMA_TEXT)


def as_an_editor_reads(text: str) -> Any:
    """A tag is dropped, and `on` and `no` are text, as in YAML 1.2."""
    text = re.sub(r"!include \{.*\}", "included.yaml", text)
    text = re.sub(r"!(secret|include|env_var|literal) ", "", text)
    text = re.sub(r"(?<=[ {])(on|off|yes|no)(?=:)", r"'\1'", text)
    return yaml.load(text, yaml.CSafeLoader)  # PyYAML's own parser refuses "?" inside { }


def complaints(text: str) -> list[str]:
    errors = jsonschema.Draft7Validator(SCHEMA).iter_errors(as_an_editor_reads(text))
    return [f"{list(error.path)}: {error.message}" for error in errors]
