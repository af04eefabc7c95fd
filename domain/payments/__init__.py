"""Paid seats. Nothing here is read or written for a shift that never had a price."""
