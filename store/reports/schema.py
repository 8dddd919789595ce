"""The report's JSON Schema. `python -m store.reports.schema` prints docs/report.schema.json."""

from typing import Any

from msgspec import json

from pipeline.records.report import SCHEMA, Report

# The public report leaves the long lists out, a report has a topic or a group, and a sentence with
# no tone is neutral.
_OPTIONAL = {
    "Report": ("articles", "topic", "group"),
    "View": ("sentences",),
    "Member": ("tone",),
    "Cluster": ("articles",),
}


def report_schema() -> dict[str, Any]:
    """A field with a default is still always written, so readers may count on it."""
    schema = json.schema(Report)
    for name, record in schema["$defs"].items():
        fields = record["properties"]
        record["required"] = [field for field in fields if field not in _OPTIONAL.get(name, ())]
        for field in fields.values():
            field.pop("default", None)
    schema["$defs"]["Report"]["properties"]["schema"] = {"const": SCHEMA}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


if __name__ == "__main__":
    print(json.format(json.encode(report_schema())).decode())
