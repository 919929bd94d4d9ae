"""Parses and graphs as compact bytes, for the cache and for other processes."""

import zlib
from array import array

from msgspec import msgpack

from segcl_core.events.event import Event
from segcl_core.graph.structure import Edge, Graph, Node, Terms, Triple
from segcl_core.parsing.document import Parse, Sentence

_SENTENCES = msgpack.Decoder(tuple[Sentence, ...])
_GRAPH = msgpack.Decoder(
    tuple[tuple[Node, ...], tuple[Edge, ...], tuple[Triple | None, ...], list[int], list[int], tuple[Event, ...], Terms]
)


def pack_parse(parse: Parse) -> bytes:
    return _pack(parse.sentences)


def unpack_sentences(packed: bytes) -> tuple[Sentence, ...]:
    return _SENTENCES.decode(zlib.decompress(packed))


def pack_graph(graph: Graph) -> bytes:
    offsets = list(graph.word_offsets), list(graph.sentence_offsets)
    return _pack((graph.nodes, graph.edges, graph.triples, *offsets, graph.events, graph.terms))


def unpack_graph(packed: bytes, text: str) -> Graph:
    nodes, edges, triples, words, sentences, events, terms = _GRAPH.decode(zlib.decompress(packed))
    return Graph(nodes, edges, triples, text, array("I", words), array("I", sentences), events, terms)


def _pack(records: object) -> bytes:
    return zlib.compress(msgpack.encode(records), 1)
