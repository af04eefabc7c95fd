"""The five steps, as plain functions over a batch."""
