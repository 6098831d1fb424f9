"""The pages that all games share, as trees of nodes. A ruleset has its own in its folder."""
