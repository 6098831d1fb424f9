"""The guided camera set-up: a screen per step, each saving its changes at once."""
