from relations import RelqaError


class StoreError(RelqaError):
    """An index that cannot be opened, read or written."""
