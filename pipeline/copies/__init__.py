"""Articles that repeat another, exactly or lightly edited, fold under the earliest."""

from pipeline.copies.folding import Folding, fold_copies, fold_identical
from pipeline.copies.index import CopyIndex

__all__ = ["CopyIndex", "Folding", "fold_copies", "fold_identical"]
