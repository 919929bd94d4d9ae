"""Parses and graphs as compact bytes, for the cache and for other processes."""

from array import array
from dataclasses import astuple, fields
from sys import intern

import msgspec

from segcl_core.events.event import Event
from segcl_core.graph.structure import Edge, Graph, Node, Terms, Triple
from segcl_core.parsing.document import Frame, Parse, Sentence, Span, Token
from segcl_core.support.cache import pack, unpack

_COLUMNS = [field.name for field in fields(Token) if field.name != "index"]


def pack_parse(parse: Parse) -> bytes:
    return pack(
        [
            [
                [[getattr(token, name) for token in sentence.tokens] for name in _COLUMNS],
                sentence.scheme,
                [(span.start, span.stop, span.label) for span in sentence.entities],
                [astuple(frame) for frame in sentence.frames],
                sentence.part,
            ]
            for sentence in parse.sentences
        ]
    )


def unpack_sentences(packed: bytes) -> tuple[Sentence, ...]:
    return tuple(
        Sentence(
            tuple(map(Token, range(len(columns[0])), *columns)),
            scheme,
            tuple(Span(*span) for span in entities),
            tuple(Frame(predicate, tuple(Span(*role) for role in roles)) for predicate, roles in frames),
            part,
        )
        for columns, scheme, entities, frames, part in unpack(packed)
    )


def pack_graph(graph: Graph) -> bytes:
    nodes = [(n.text, n.kind, n.key, n.label, n.sentences, n.words, n.is_context, n.stance) for n in graph.nodes]
    edges = [(e.source, e.target, e.reason, e.sentences, e.similarity, e.role) for e in graph.edges]
    offsets = list(graph.word_offsets), list(graph.sentence_offsets)
    texts, features, *ids = graph.terms
    return pack(
        [nodes, edges, graph.triples, *offsets, msgspec.to_builtins(graph.events), [texts, features.hex(), *ids]]
    )


def unpack_graph(packed: bytes, text: str) -> Graph:
    """Words and labels repeat throughout a corpus, so they are interned to save memory."""
    nodes, edges, triples, words, sentences, events, (terms, features, *ids) = unpack(packed)
    return Graph(
        tuple(
            Node(phrase, intern(kind), intern(key), intern(label), tuple(at), tuple(map(intern, lemmas)), *rest)  # type: ignore[arg-type]
            for phrase, kind, key, label, at, lemmas, *rest in nodes
        ),
        tuple(
            Edge(a, b, intern(reason), tuple(at), cosine, role and intern(role))  # type: ignore[arg-type]
            for a, b, reason, at, cosine, role in edges
        ),
        tuple(triple and Triple(*triple) for triple in triples),
        text,
        array("I", words),
        array("I", sentences),
        msgspec.convert(events, tuple[Event, ...]),
        Terms(tuple(terms), bytes.fromhex(features), *(tuple(map(tuple, each)) for each in ids)),
    )
