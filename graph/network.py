"""A part of the graph as a networkx graph and as GraphML, the same whichever engine it came from."""

import io
import json
from typing import Any

import networkx as nx

from themeflow.graph.engines.results import Subgraph
from themeflow.progress import printable

_INTERNAL = ("key", "workspace")


def to_network(found: Subgraph) -> nx.MultiDiGraph:
    """`kind` holds a node's label or an edge's type, since themes have a `label` and entities a `type`."""
    names: dict[str, str] = {}
    network = nx.MultiDiGraph()
    for name, own in sorted((_name(own, *node), own) for own, node in found.nodes.items()):
        label, properties = found.nodes[own]
        names[own] = f"{name}#{own}" if name in network else name  # a server can hold two workspaces' copies
        shown = {key: value for key, value in properties.items() if key not in _INTERNAL}
        network.add_nodes_from([(names[own], {**shown, "kind": label})])
    edges = [
        (names[source], names[target], {**own, "kind": kind}) for source, target, kind, own in found.edges.values()
    ]
    edges.sort(key=lambda edge: (edge[0], edge[1], repr(edge[2])))
    network.add_edges_from((source, target, place, data) for place, (source, target, data) in enumerate(edges))
    return network


def _name(own: str, label: str, properties: dict[str, Any]) -> str:
    """Such as Sentence/flood/s1. A node that a user made may have only the engine's id."""
    if "collection" in properties and "id" in properties:
        return f"{label}/{str(properties['collection']).replace('%', '%25').replace('/', '%2F')}/{properties['id']}"
    return f"{label}/{own}"


def graphml(network: nx.MultiDiGraph) -> bytes:
    """GraphML has no lists, which become JSON text, and XML has no control characters, which are spelled out."""
    flat = nx.MultiDiGraph()
    flat.add_nodes_from((_text(name), _attributes(data)) for name, data in network.nodes(data=True))
    flat.add_edges_from(
        (_text(source), _text(target), key, _attributes(data))
        for source, target, key, data in network.edges(keys=True, data=True)
    )
    file = io.BytesIO()
    nx.write_graphml(flat, file, infer_numeric_types=True)
    return file.getvalue()


def _attributes(data: dict[str, Any]) -> dict[str, Any]:
    return {_text(name): _value(value) for name, value in data.items() if value is not None}


def _value(value: Any) -> Any:
    if isinstance(value, int | float):
        return value
    return _text(value) if isinstance(value, str) else _json(value)


def _json(value: Any) -> str:
    readable = json.dumps(value, ensure_ascii=False)
    return readable if readable == _text(readable) else json.dumps(value)


def _text(text: str) -> str:
    return printable(text).replace("\ufffe", "\\ufffe").replace("\uffff", "\\uffff")
