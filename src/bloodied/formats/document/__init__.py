"""YAML and JSON files that people type, read so that every fault can name its line."""

from bloodied.formats.document.parsing import parse, parse_data, parse_file
from bloodied.formats.document.values import Value, Words

__all__ = ["Value", "Words", "parse", "parse_data", "parse_file"]
