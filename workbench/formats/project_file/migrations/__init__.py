"""What a project of an earlier format needs, so that it means what it did. Each kind has its module."""

from importlib import import_module

from workbench.core.document import AnyDocument


def migrated(document: AnyDocument, format: int) -> AnyDocument:
    """Only the module for this kind is loaded, so that neither theory brings in the other."""
    current: AnyDocument = import_module(f"{__name__}.{document.kind}").migrated(document, format)
    return current
