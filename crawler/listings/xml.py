"""XML from the web, read without trusting it."""

from typing import TypeAlias

from lxml import etree  # type: ignore[import-untyped]

from pipeline.errors import InputError

Element: TypeAlias = etree._Element


def parse_xml(body: bytes) -> Element:
    """Forgives slips such as a bare &. Expands no entity and fetches nothing."""
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(body.lstrip(), parser)
    except etree.XMLSyntaxError:
        root = None
    if root is None:
        raise InputError("the reply is not XML")
    return root


def text_at(element: Element, path: str) -> str:
    """With its white space tidied. Empty where there is no such element."""
    return " ".join((element.findtext(path) or "").split())
