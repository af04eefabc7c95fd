"""The five steps, in the order that `pipeline` gives them, and the work that runs beside them."""
