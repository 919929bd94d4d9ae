"""Dataclasses as JSON. A message is stored in English, and the key "messages" has its template and values."""

from dataclasses import asdict
from typing import Any, TypeVar

import msgspec

from segcl_core.translation import Message

T = TypeVar("T")


def as_stored(record: Any) -> dict[str, Any]:
    messages: dict[str, Any] = {}

    def collect(value: object) -> None:
        if isinstance(value, Message) and value.template:
            collect(value.values)
            messages[value] = [value.template, value.values]
        elif isinstance(value, dict | list | tuple):
            for item in value.values() if isinstance(value, dict) else value:
                collect(item)

    collect(stored := asdict(record))
    return stored | {"messages": messages} if messages else stored


def from_stored(stored: dict[str, Any], kind: type[T]) -> T:
    """Raises ValueError if a field is missing or has another type."""
    messages = msgspec.convert(stored.get("messages", {}), dict[str, tuple[str, dict[str, Any]]])

    def restored(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: restored(item) for key, item in value.items()}
        if isinstance(value, list):
            return [*map(restored, value)]
        if isinstance(value, str) and value in messages:
            message, (template, values) = Message(value), messages[value]
            message.template, message.values = template, restored(values)
            return message
        return value

    return msgspec.convert(restored(stored) if messages else stored, kind)
