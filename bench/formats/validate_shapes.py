"""Prints the domain and range violations that pySHACL finds, as JSON: validate_shapes.py DATA SHAPES"""

import json
import sys
from typing import Any

from pyshacl import validate
from rdflib import RDF, SH, Graph

OWN = "urn:vouchgraph:shape:"


def main(data: str, shapes: str) -> None:
    shape_graph = Graph().parse(shapes)
    _, report, _ = validate(Graph().parse(data), shacl_graph=shape_graph)
    found: list[list[Any]] = []
    for result in report.objects(None, SH.result):
        shape = report.value(result, SH.sourceShape)
        owner = shape if (shape, RDF.type, SH.NodeShape) in shape_graph else shape_graph.value(None, SH.property, shape)
        rule = str(owner).removeprefix(OWN).split(":")[0]
        if rule in ("domain", "range"):
            found.append(
                [rule.upper(), report.value(result, SH.focusNode), shape_graph.value(owner, SH.targetSubjectsOf)]
            )
    print(json.dumps(found))


if __name__ == "__main__":
    main(*sys.argv[1:])
