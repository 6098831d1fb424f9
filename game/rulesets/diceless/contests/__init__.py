"""How a contest of Diceless is set up and how its throws are resolved."""
