"""The rules of the trade. Nothing here does input or output."""
