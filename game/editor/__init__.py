"""The pages on which an adventure is written, as trees of nodes. Each control saves the whole draft."""
