"""How a contest of RPS-RPG is set up and how its throws are resolved."""
